/** Judges a whole class on all its problems, on one scheduler. */
import { inOrder } from '../base/in-order.js';
import type { JudgeEvent, Result } from '../judge/result.js';
import { deriveTimeLimit } from '../judge/time-limit.js';
import type { Problem } from '../problem/problem.js';
import { checkBuildFlags } from '../program/build-flags.js';
import { streamEvents } from '../program/events.js';
import type { Language } from '../program/language.js';
import { languageByExtension, type SourceFile } from '../program/source-file.js';
import type { Workspace, WorkspaceOptions } from '../program/workspace.js';
import { applyOverrides, type Overrides } from '../readers/overrides.js';
import { isShrinkable } from '../stress/shrink.js';
import { requireComplete } from '../testset/collect-tests.js';
import { ProblemTools } from '../tools/problem-tools.js';
import type { Exam } from './exam.js';
import { ProblemGrader } from './problem-grader.js';
import { rankStudents, type Standings } from './standings.js';
import type { Student } from './students.js';

export interface GradeOptions
  extends WorkspaceOptions, Pick<Overrides, 'timeLimit' | 'memoryLimit' | 'tolerance' | 'exact' | 'ignoreCase'> {
  /** Also runs the tests that can no longer change a score. */
  readonly all?: boolean | undefined;
  /** Each problem on the standard streams reads PROBLEM.in and writes PROBLEM.out instead. */
  readonly fileIo?: boolean | undefined;
  readonly shrink?: boolean | undefined;
}

export type GradeEvent =
  | Extract<JudgeEvent, { type: 'generating' | 'timed' | 'warning' }>
  | {
      readonly type: 'progress';
      readonly stage: 'judging' | 'shrinking';
      readonly done: number;
      readonly total: number;
    }
  /** Once the verdicts are known. */
  | { readonly type: 'standings'; readonly standings: Standings }
  /** Afterwards, for each failed result, with its smallest failing input if one was found. */
  | { readonly type: 'shrunk'; readonly result: Result };

interface Job {
  readonly grader: ProblemGrader;
  readonly file: SourceFile;
}

type Emit = (event: GradeEvent) => void;

/** The flags are for all the problems, so each applies only where it can. */
function applyFlags(problem: Problem, options: GradeOptions): Problem {
  const { timeLimit, memoryLimit, tolerance, exact, ignoreCase } = options;
  const fileIo = options.fileIo && problem.io.kind === 'streams' ? problem.id : undefined;
  const comparison = problem.check.kind === 'comparison' && { tolerance, exact, ignoreCase };
  return applyOverrides(problem, { timeLimit, memoryLimit, fileIo, ...comparison });
}

async function openGraders(
  workspace: Workspace,
  exam: Exam,
  options: GradeOptions,
  emit: Emit,
): Promise<ProblemGrader[]> {
  const warnings = new Set<string>();
  const relay = (event: JudgeEvent): void => {
    if (event.type === 'generating' || event.type === 'timed') emit(event);
    // Every student's source would cause the same one.
    if (event.type === 'warning' && warnings.size < warnings.add(event.message).size) emit(event);
  };
  const graders: ProblemGrader[] = [];
  for (const problem of exam.problems) {
    requireComplete(problem);
    const tools = await deriveTimeLimit(new ProblemTools(workspace, applyFlags(problem, options)), relay);
    graders.push(new ProblemGrader(tools, options.all, relay));
  }
  return graders;
}

function listJobs({ languages }: Workspace, graders: readonly ProblemGrader[], students: readonly Student[]): Job[] {
  return graders.flatMap((grader) =>
    students.flatMap(({ sources }) => {
      const path = sources.get(grader.tools.problem.id);
      return path === undefined
        ? []
        : { grader, file: { path, language: languageByExtension(languages, path) as Language } };
    }),
  );
}

async function shrinkAll(
  workspace: Workspace,
  exam: Exam,
  failures: readonly (Job & { readonly result: Result })[],
  files: readonly SourceFile[],
  emit: Emit,
): Promise<void> {
  const references = new Map<ProblemGrader, string | undefined>();
  for (const grader of new Set(failures.map((failure) => failure.grader))) {
    references.set(grader, await grader.chooseReference(exam.references.get(grader.tools.problem.id) ?? []));
  }
  // Each search has a deadline, so no more run at once than there are cores.
  const isFull = (_unreported: number, unfinished: number): boolean => unfinished >= workspace.jobs;
  let done = 0;
  for await (const result of inOrder(failures, isFull, ({ grader, result }) =>
    grader.shrink(result, files, references.get(grader)),
  )) {
    emit({ type: 'shrunk', result });
    emit({ type: 'progress', stage: 'shrinking', done: ++done, total: failures.length });
  }
}

export function grade(exam: Exam, options: GradeOptions): AsyncGenerator<GradeEvent, void> {
  const { title, problems, students } = exam;
  const submissionFolders = [...new Set(students.flatMap(({ folder }) => folder ?? []))];
  const userPrograms = [...exam.references.values()].flat();
  const problemFolders = problems.map(({ folder }) => folder);
  return streamEvents({ ...options, submissionFolders, userPrograms }, problemFolders, async (workspace, emit) => {
    const jobs = listJobs(workspace, await openGraders(workspace, exam, options, emit), students);
    const files = jobs.map(({ file }) => file);
    checkBuildFlags(options, files);
    const judged: (Job & { result: Result })[] = [];
    const judgeOne = async (job: Job): Promise<Job & { result: Result }> => ({
      ...job,
      result: await job.grader.judge(job.file, files),
    });
    for await (const job of inOrder(jobs, workspace.createBuildWindow(), judgeOne))
      emit({ type: 'progress', stage: 'judging', done: judged.push(job), total: jobs.length });
    const results = new Map(judged.map(({ file, result }) => [file.path, result]));
    emit({ type: 'standings', standings: rankStudents(title, problems, students, results) });
    const failures = judged.filter(({ result }) => isShrinkable(result.verdict));
    if (options.shrink) await shrinkAll(workspace, exam, failures, files, emit);
  });
}
