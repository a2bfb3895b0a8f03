import { quoteToken } from '../../generators/base/tokens.js';
import { contentToString } from '../base/content.js';
import { openReference } from '../testset/reference.js';
import type { AuditContext } from './audit-context.js';
import { type Audit, error, type Finding, limitFindings } from './verification.js';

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
  const compare = async (text: string): Promise<Finding[]> => {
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
  };
  const search = async (): Promise<{ count: number; findings: Finding[] }> => {
    const inputs = await tools.thread.call({ source }, 'listSmallInputs', rules);
    const findings =
      inputs.length > 0 ? await context.collect(inputs, compare) : [error('positions() yields no input')];
    return { count: inputs.length, findings: limitFindings(findings) };
  };
  const key = [rules.key, format?.key, reference.key, await context.computeCheckKey()];
  const { count, findings } = await context.audits.reuse('reference', key, search, (one) => one.findings.length === 0);
  return { name: 'reference', scope: `${count} small inputs against exhaustive search`, findings };
}
