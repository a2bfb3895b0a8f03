import { INTEGER, quoteToken } from '../../generators/base/tokens.js';
import { readHead } from '../base/content.js';
import { KIB } from '../base/limits.js';
import { readTestFile } from '../base/test-file.js';
import { isPackage } from '../problem/problem.js';
import type { LoadedTest, Test } from '../problem/tests.js';
import { readTokens } from '../run/check/scanner.js';
import { openReference } from '../testset/reference.js';
import type { AuditContext } from './audit-context.js';
import { type Audit, error, type Finding, limitFindings, warning } from './verification.js';

const SAMPLED_BYTES = 64 * KIB;
const MIN_TESTS_FOR_BALANCE = 5;
const LOPSIDED_SHARE = 0.85;

/** A stored answer must be as good as the reference's, whichever of the two the check is given. */
async function checkStoredAnswers(context: AuditContext): Promise<Finding[]> {
  const { problem } = context.tools;
  // A package's interactor writes its answers, and only its checker could compare them.
  if (!problem.reference || (isPackage(problem) && problem.io.kind === 'interactive')) return [];
  const [reference, check] = await Promise.all([openReference(context.tools), context.getAnswerCheck()]);
  const written = new Set(problem.tests.stored.map(({ answer }) => answer));
  return context.collectFromTests(
    context.tests.filter(({ answer }) => written.has(answer)),
    async (test) => {
      const answer = await reference.answer(test.input, test.name);
      const fault = await check({ ...test, answer }, test.answer);
      return fault === undefined
        ? []
        : [error(`the stored answer of ${test.name} is wrong by the reference: ${fault}`)];
    },
    { audit: 'answers', dependencies: ['reference', reference.key, await context.computeCheckKey()] },
  );
}

/** Each test has one vote, shared among the first words of its answer's lines. */
async function checkBalance(context: AuditContext): Promise<Finding[]> {
  const votes = new Map<string, number>();
  const { scratch } = context.tools.workspace.cache;
  await context.collect(context.tests, (test) => {
    const answer = readTestFile(test.answer, scratch);
    const words = readHead(answer, SAMPLED_BYTES).toString().match(/^\S+/gm) ?? [];
    scratch.release(answer);
    for (const word of words) votes.set(word, (votes.get(word) ?? 0) + 1 / words.length / context.tests.length);
    return [];
  });
  const [word, share] = [...votes].find(([, votesFor]) => votesFor > LOPSIDED_SHARE) ?? [];
  if (word === undefined || share === undefined || context.tests.length < MIN_TESTS_FOR_BALANCE) return [];
  return [warning(`the answers are lopsided: ${Math.round(100 * share)}% start with ${quoteToken(word)}`)];
}

/** The format applies a tolerance to integers too, where a setter may expect it to apply only to reals. */
async function checkTolerance(context: AuditContext): Promise<Finding[]> {
  const { check } = context.tools.problem;
  if (check.kind !== 'comparison') return [];
  const getTolerances = ({ settings }: Test | LoadedTest): [absolute: number, relative: number] => {
    const { absoluteTolerance = 0, relativeTolerance = 0 } = settings?.comparison ?? check.comparison;
    return [absoluteTolerance, relativeTolerance];
  };
  const inspect = (test: LoadedTest): Finding[] => {
    const { name, answer } = test;
    const [absoluteTolerance, relativeTolerance] = getTolerances(test);
    for (const token of readTokens(answer)) {
      if (!INTEGER.test(token) || Math.max(absoluteTolerance, relativeTolerance * Math.abs(Number(token))) < 1)
        continue;
      return [
        warning(
          `the float tolerance accepts an integer that is off by one, as for ${quoteToken(token)} in the answer of ${name}. If integers must be exact, write a check.`,
        ),
      ];
    }
    return [];
  };
  const tolerant = context.tests.filter((test) => getTolerances(test).some((tolerance) => tolerance !== 0));
  const [first] = await context.collectFromTests(tolerant, inspect, { audit: 'answers', dependencies: check });
  return first ? [first] : [];
}

export async function auditAnswers(context: AuditContext): Promise<Audit> {
  const scope = context.tools.problem.reference
    ? 'stored answers against the reference, and their balance'
    : 'their balance';
  return {
    name: 'answers',
    scope,
    findings: [
      ...limitFindings(await checkStoredAnswers(context)),
      ...(await checkBalance(context)),
      ...(await checkTolerance(context)),
    ],
  };
}
