import { basename, resolve } from 'node:path';
import { UsageError } from '../base/errors.js';
import { findSubfolder } from '../base/listing.js';
import { displayPath, isWithin } from '../base/paths.js';
import type { JudgeEvent } from '../judge/result.js';
import { deriveTimeLimit } from '../judge/time-limit.js';
import type { Problem } from '../problem/problem.js';
import { streamEvents } from '../program/events.js';
import type { WorkspaceOptions } from '../program/workspace.js';
import { findSpec } from '../readers/load.js';
import { describeSubtaskFaults } from '../testset/subtasks.js';
import { resolveTestSet } from '../testset/test-set.js';
import { ProblemTools } from '../tools/problem-tools.js';
import { addAttachments } from './attachments.js';
import { Draft, requireEmpty } from './draft.js';
import { PackageExpectations } from './expectations.js';
import { requireExportable } from './exportable.js';
import type { PackageFormat } from './formats.js';
import { fixInputEndings } from './input-endings.js';
import { layOutTests, type TestFolder } from './layout.js';
import { withPackageCaseRule } from './letter-case.js';
import { addMetadata } from './metadata.js';
import { addSampleInteractions } from './sample-interactions.js';
import { planScores } from './score-plan.js';
import { addStatements } from './statements.js';
import { addSubmissions } from './submissions.js';
import { addTests } from './tests.js';
import { addValidatorTests } from './validator-tests.js';
import { addValidators } from './validators.js';

export interface ExportOptions extends WorkspaceOptions {
  readonly out: string;
  readonly format: PackageFormat;
  /** Markdown statements become LaTeX, as they always do in the legacy format. */
  readonly latex?: boolean | undefined;
}

export interface ExportResult {
  readonly type: 'exported';
  readonly tests: number;
  readonly submissions: number;
  readonly notes: readonly string[];
}

type Emit = (event: JudgeEvent) => void;

async function writePackage(draft: Draft, tools: ProblemTools, emit: Emit): Promise<ExportResult> {
  const testSet = await resolveTestSet(tools, {
    onGenerate: (done, total) => emit({ type: 'generating', done, total }),
  });
  const { tests, subtasks = [] } = testSet;
  const planned = planScores(tools.problem, testSet);
  const folders = layOutTests(tools.problem, tests, planned, draft.format);
  draft.notes.push(...subtasks.flatMap((subtask) => describeSubtaskFaults(subtask, tests)));
  await addValidators(draft, tools);
  const expected = new PackageExpectations(draft, tools, { testSet, planned, folders }, emit);
  const submissions = await addSubmissions(draft, tools, expected);
  const problem = withPackageCaseRule(draft, tools.problem, tests);
  const largestAnswer = addTests(draft, tools, problem, folders, await fixInputEndings(tools, tests));
  addValidatorTests(draft, tools, problem);
  await addSampleInteractions(draft, tools, folders[0] as TestFolder);
  addAttachments(draft, problem);
  addMetadata(draft, problem, await addStatements(draft, problem), largestAnswer);
  if (planned && draft.format !== 'legacy' && draft.wantsLatex)
    draft.notes.push('BAPCtools 2026.7 refuses every problem of the type scoring.');
  return { type: 'exported', tests: tests.length, submissions, notes: draft.notes };
}

/** Otherwise the problem would load the package's tests as its own. */
function requireOutsideTests({ folder }: Problem, out: string): void {
  const tests = findSpec(folder) ? findSubfolder(folder, 'data') : folder;
  if (tests !== undefined && isWithin(tests, out))
    throw new UsageError(
      `${displayPath(out)} lies among the problem's tests. Choose a folder outside ${displayPath(tests)}.`,
    );
}

/** Writes the problem as an ICPC package into a folder that is new or empty. If that fails, nothing is left. */
export function exportProblem(
  problem: Problem,
  options: ExportOptions,
): AsyncGenerator<JudgeEvent | ExportResult, void> {
  const out = resolve(options.out);
  requireEmpty(out);
  requireOutsideTests(problem, out);
  requireExportable(problem);
  return streamEvents(options, [problem.folder], async (workspace, emit) => {
    const draft = new Draft(out, options.format, options.latex === true || options.format === 'legacy');
    workspace.onClose(() => draft.close());
    const exported = await writePackage(draft, await deriveTimeLimit(new ProblemTools(workspace, problem), emit), emit);
    if (!/^[a-z0-9]+$/.test(basename(out)))
      draft.notes.push(`The format wants the folder's name to have only a-z and 0-9, unlike "${basename(out)}".`);
    draft.finish();
    emit(exported);
  });
}
