import { basename, resolve } from 'node:path';
import { UsageError } from '../errors.js';
import { eventsOf } from '../events.js';
import type { JudgeEvent } from '../judge/result.js';
import { timed } from '../judge/time-limit.js';
import { isWithin, shown } from '../paths.js';
import { ProblemCode } from '../problem/code/problem-code.js';
import { specIn } from '../problem/load.js';
import { subfolder } from '../listing.js';
import type { Problem } from '../problem/problem.js';
import { testsOf } from '../problem/tests.js';
import type { WorkspaceOptions } from '../workspace.js';
import { addDialogues } from './dialogues.js';
import { Draft, requireEmpty } from './draft.js';
import { requireExportable } from './exportable.js';
import type { PackageFormat } from './formats.js';
import { withPackageCaseRule } from './letter-case.js';
import { addMetadata } from './metadata.js';
import { addStatements } from './statements.js';
import { addSubmissions } from './submissions.js';
import { addTests } from './tests.js';
import { addValidators } from './validators.js';

export interface ExportOptions extends WorkspaceOptions {
  readonly out: string;
  readonly format: PackageFormat;
  /** Markdown statements become LaTeX, as they always do in the legacy format. */
  readonly latex?: boolean | undefined;
}

export interface Exported {
  readonly type: 'exported';
  readonly tests: number;
  readonly submissions: number;
  readonly notes: readonly string[];
}

type Emit = (event: JudgeEvent) => void;

async function fill(draft: Draft, code: ProblemCode, emit: Emit): Promise<Exported> {
  const tests = await testsOf(code, { onGenerate: (done, total) => emit({ type: 'generating', done, total }) });
  await addValidators(draft, code);
  const submissions = addSubmissions(draft, code);
  const { samples, largestAnswer } = addTests(draft, code, tests);
  await addDialogues(draft, code, samples);
  const problem = withPackageCaseRule(draft, code.problem, tests);
  addMetadata(draft, problem, await addStatements(draft, problem), largestAnswer);
  return { type: 'exported', tests: tests.length, submissions, notes: draft.notes };
}

/** The problem would take the package's tests for more of its own. */
function requireApart({ folder }: Problem, out: string): void {
  const tests = specIn(folder) ? subfolder(folder, 'data') : folder;
  if (tests !== undefined && isWithin(tests, out))
    throw new UsageError(`${shown(out)} lies among the problem's tests. Choose a folder outside ${shown(tests)}.`);
}

/** Writes the problem as an ICPC package into a folder that is new or empty. If that fails, nothing is left. */
export function exportProblem(problem: Problem, options: ExportOptions): AsyncGenerator<JudgeEvent | Exported, void> {
  const out = resolve(options.out);
  requireEmpty(out);
  requireApart(problem, out);
  requireExportable(problem);
  return eventsOf(options, [problem.folder], async (workspace, emit) => {
    const draft = new Draft(out, options.format, options.latex === true || options.format === 'legacy');
    workspace.onClose(() => draft.close());
    const exported = await fill(draft, await timed(new ProblemCode(workspace, problem), emit), emit);
    if (!/^[a-z0-9]+$/.test(basename(out)))
      draft.notes.push(`The format wants the folder's name to have only a-z and 0-9, unlike "${basename(out)}".`);
    draft.finish();
    emit(exported);
  });
}
