import type { Finding } from '../judge/result.js';
import { displayPath } from '../base/paths.js';
import type { Problem } from '../problem/problem.js';
import { oneLine } from '../report/text.js';
import { saveCounterexample } from '../stress/regressions.js';
import { printToStderr } from './output.js';

export const SAVE_HELP = 'keep the counterexample as a regression test, which later runs pick up';

export function saveFinding(problem: Problem, { counterexample }: Finding): void {
  if (!counterexample) return;
  const { path, isNew } = saveCounterexample(problem, counterexample);
  printToStderr(oneLine(`${isNew ? 'Saved' : 'Already saved'} as ${displayPath(path)}`));
}
