import { quoteToken } from '../../generators/base/tokens.js';
import { contentToString } from '../base/content.js';
import { openReference } from '../testset/reference.js';
import type { AuditContext } from './audit-context.js';
import { type Audit, error, limitFindings } from './verification.js';

function quoteOnOneLine(text: string): string {
  return quoteToken(text.trim().replaceAll('\n', ' / '));
}

/** The reference against exhaustive search from the game's own rules. */
export async function auditAgainstSearch(context: AuditContext): Promise<Audit | undefined> {
  const { tools } = context;
  const source = tools.problem.modules.rules;
  if (source === undefined) return undefined;
  const [rules, format, reference, check] = await Promise.all([
    tools.bundle(source),
    tools.format(),
    openReference(tools),
    context.getAnswerCheck(),
  ]);
  const inputs = await tools.thread.call({ source }, 'listSmallInputs', rules);
  const findings = await context.collect(inputs, async (text) => {
    const name = quoteOnOneLine(text);
    const input = Buffer.from(text);
    const searched = Buffer.from(
      await tools.thread.call({ source, context: `on ${name}` }, 'answer', rules, format, text),
    );
    const answer = await reference.answer(input, name);
    const fault =
      (await check({ name, input, answer: searched }, answer)) ?? (await check({ name, input, answer }, searched));
    if (fault === undefined) return [];
    return [
      error(
        `on ${name} the reference answers ${quoteOnOneLine(contentToString(answer))} and search ${quoteOnOneLine(contentToString(searched))}: ${fault}`,
      ),
    ];
  });
  if (inputs.length === 0) findings.push(error('positions() yields no input'));
  return {
    name: 'reference',
    scope: `${inputs.length} small inputs against exhaustive search`,
    findings: limitFindings(findings),
  };
}
