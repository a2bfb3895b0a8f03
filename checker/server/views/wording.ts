/** Words a judging's texts for a reader: in their language, and without the paths of the machine that judged it. */
import type { Translate } from '../../i18n/message.js';
import { hideServerPaths } from '../base/server-paths.js';
import type { JudgedTest, Outcome } from '../judging/request.js';

/** The reason becomes the message, so whatever withholds the message withholds the reason too. */
export function wordTest({ reason, ...test }: JudgedTest, translate: Translate): JudgedTest {
  // A comparison quotes only the output and the answer, which must be shown as they are.
  const text = reason === undefined ? test.message : translate(reason);
  const message = reason !== undefined && test.verdict === 'WA' ? text : hideServerPaths(text);
  return { ...test, message, stderr: test.stderr && hideServerPaths(test.stderr) };
}

function wordCounterexample({ counterexample }: Outcome, translate: Translate): Outcome['counterexample'] {
  if (!counterexample) return null;
  const { reason, explanation, stderr, ...rest } = counterexample;
  return {
    ...rest,
    explanation: hideServerPaths(translate(reason ?? explanation)),
    stderr: stderr && hideServerPaths(stderr),
  };
}

export function wordOutcome(outcome: Outcome, translate: Translate): Outcome {
  const tests = outcome.tests.map((test) => wordTest(test, translate));
  // An outcome has the message of the test that gave it its verdict, if one did.
  const deciding = tests[outcome.tests.findIndex(({ message }) => message === outcome.message)];
  const message = deciding?.message ?? hideServerPaths(outcome.message);
  return { ...outcome, message, tests, counterexample: wordCounterexample(outcome, translate) };
}
