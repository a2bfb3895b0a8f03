/** A problem as the library serves it, and the rules for replacing its copy. */
import { basename, join } from 'node:path';
import { msg } from '../../i18n/message.js';
import type { Problem } from '../../problem/problem.js';
import { listSubtasks } from '../../problem/scoring.js';
import { listSamples } from '../../problem/texts.js';
import { HttpError } from '../base/http-error.js';
import { type Edits, EDITS_NAME, type Layers } from '../judging/edits.js';
import type { ProblemRecord, ProblemSource } from '../store/problems.js';
import { lacksTimeLimit } from './load-copy.js';
import { listTextFiles } from './texts.js';

export interface LoadedProblem extends Layers {
  /** With its edits. */
  readonly problem: Problem;
}

export interface ServedProblem extends ProblemRecord, LoadedProblem {}

/** The files that the problem's page needs. */
export function listPageFiles({ problem, layer }: LoadedProblem): string[] {
  const samples = listSamples(problem).flatMap(({ input, answer }) => [input, answer ?? input]);
  const texts = listTextFiles(problem).map(({ path }) => path);
  return [problem.folder, ...texts, ...samples, ...(layer ? [join(layer.folder, EDITS_NAME)] : [])];
}

export function hasTests({ tests }: Problem): boolean {
  return tests.incomplete === undefined;
}

/** Its time limit is only a cap until one is derived, so it must give no verdict yet. */
export function awaitsTimeLimit({ timing }: Problem): boolean {
  return timing?.isDerived === true;
}

/** The edits that can change a verdict or a score. A sample earns no share of a subtask's points. */
export function pickJudgingEdits(edits: Edits | undefined, original: Problem): unknown[] {
  const { timeLimit, memoryLimit, tolerance, check, tests = [], samples } = edits ?? {};
  return [timeLimit, memoryLimit, tolerance, check, tests, listSubtasks(original).length > 0 ? samples : undefined];
}

/** Whether a new copy is a different problem that reuses the id, such as the next round's "a". */
export function isDifferentProblem(
  earlier: ProblemRecord,
  edits: Edits | undefined,
  source: ProblemSource,
  titles: readonly string[],
): boolean {
  if (earlier.source === 'catalogue') return source !== 'catalogue';
  if (!earlier.titles || earlier.titles.length + titles.length === 0) return false;
  return ![...earlier.titles, ...Object.values(edits?.names ?? {})].some((title) => titles.includes(title));
}

/** Refuses an upload that could not be judged under the edits that it keeps, or whose checker they would hide. */
export function requireFittingUpload(name: string, upload: Problem, earlier: LoadedProblem | undefined): void {
  const { timeLimit, tolerance, check } = earlier?.layer?.edits ?? {};
  if (lacksTimeLimit(upload) && timeLimit === undefined) {
    throw new HttpError(
      400,
      msg('{name}: it gives no time limit, and has no accepted submission to derive one from. Add either.', { name }),
    );
  }
  const own = upload.io.kind === 'interactive' ? upload.io.interactor : upload.check;
  const isNew = earlier?.original.check.kind === 'comparison';
  if ('path' in own && isNew && (check ?? tolerance) !== undefined) {
    throw new HttpError(
      409,
      msg('{name} has {file}, which decides what is right. Remove the tolerance or the check that is set here first.', {
        name,
        file: basename(own.path),
      }),
    );
  }
}
