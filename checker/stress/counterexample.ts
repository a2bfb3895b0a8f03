import { contentToString } from '../base/content.js';
import { formatEnglish, joinClauses, msg } from '../i18n/message.js';
import type { Counterexample } from '../judge/result.js';
import type { InputFormat } from './input-format.js';
import type { Trial, Trials } from './trials.js';
import { getRequiredFolder } from './validity.js';

const SHORT_OUTPUT = /^[^\n]{1,40}$/;

/** Only the problem's own reference can have an `explain` function. */
async function explain({ tools, reference }: Trials, input: string): Promise<string> {
  const own = tools.problem.reference;
  if (own?.kind !== 'module' || reference?.ordinary.tool) return '';
  const source = own.path;
  return tools.thread.call({ source }, 'explain', await tools.bundle(source), await tools.format(), input);
}

/** What the user is shown of a failed trial. `format` is the one that its input was drawn or shrunk by. */
export async function createCounterexample(
  trials: Trials,
  trial: Trial,
  format: InputFormat | undefined,
): Promise<Counterexample> {
  const { test, isAnswered, isGuessed, group } = trial;
  const {
    verdict,
    message,
    reason = message,
    cut,
    got = '',
    difference,
    stderr,
    dialogue,
  } = await trials.submission.addDialogue(trial.result, test);
  const input = contentToString(test.input);
  const isPlain = verdict === 'WA' && trials.taskType.check.kind === 'comparison' && SHORT_OUTPUT.test(got.trim());
  const theory = isAnswered ? await explain(trials, input) : '';
  const mistake = isPlain ? msg('you printed {output}', { output: got.trim() }) : reason;
  const explanation = theory === '' ? reason : joinClauses(theory, mistake);
  // Its input and its answer are whole.
  const details = { reason: explanation, cut: cut && { got: cut.got, stderr: cut.stderr } };
  const validity = trials.validity.getBasis(isGuessed);
  return {
    input,
    expected: contentToString(test.answer),
    got,
    difference,
    explanation: formatEnglish(explanation),
    stderr,
    dialogue,
    validity,
    format: validity === 'inferred' ? format?.inferred?.text : undefined,
    group: getRequiredFolder(group),
    ...(!isAnswered && { unanswered: true }),
    ...(trials.tools.workspace.options.addsPageDetails && details),
  };
}
