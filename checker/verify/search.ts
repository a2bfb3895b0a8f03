import { quoteToken } from '../../generators/base/tokens.js';
import { contentToString } from '../base/content.js';
import { referenceOf } from '../testset/reference.js';
import type { Subject } from './subject.js';
import { type Audit, error, few } from './verification.js';

function inOneLine(text: string): string {
  return quoteToken(text.trim().replaceAll('\n', ' / '));
}

/** The reference against exhaustive search from the game's own rules. */
export async function auditAgainstSearch(subject: Subject): Promise<Audit | undefined> {
  const { code } = subject;
  const source = code.problem.rules;
  if (source === undefined) return undefined;
  const [rules, format, reference, check] = await Promise.all([
    code.bundle(source),
    code.format(),
    referenceOf(code),
    subject.answerCheck(),
  ]);
  const inputs = await code.thread.call({ source }, 'smallInputs', rules);
  const findings = await subject.each(inputs, async (text) => {
    const [name, input] = [inOneLine(text), Buffer.from(text)];
    const searched = Buffer.from(
      await code.thread.call({ source, occasion: `on ${name}` }, 'answer', rules, format, text),
    );
    const answer = await reference.answer(input, name);
    const fault =
      (await check({ name, input, answer: searched }, answer)) ?? (await check({ name, input, answer }, searched));
    if (fault === undefined) return [];
    return [
      error(
        `on ${name} the reference answers ${inOneLine(contentToString(answer))} and search ${inOneLine(contentToString(searched))}: ${fault}`,
      ),
    ];
  });
  if (inputs.length === 0) findings.push(error('positions() yields no input'));
  return {
    name: 'reference',
    scope: `${inputs.length} small inputs against exhaustive search`,
    findings: few(findings),
  };
}
