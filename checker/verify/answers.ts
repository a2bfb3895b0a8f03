import { INTEGER, quoteToken } from '../../generators/base/tokens.js';
import { KIB } from '../base/limits.js';
import { readHead } from '../base/content.js';
import { tokensOf } from '../run/check/scanner.js';
import { referenceOf } from '../testset/reference.js';
import type { Subject } from './subject.js';
import { type Audit, error, few, type Finding, warning } from './verification.js';

const SAMPLED_BYTES = 64 * KIB;
const LEAST_TESTS_TO_WEIGH = 5;
const LOPSIDED_SHARE = 0.85;

/** A stored answer must be as good as the reference's, whichever of the two the check is given. */
async function storedAnswerFindings(subject: Subject): Promise<Finding[]> {
  const { reference: source, stored, isForeign, check: file } = subject.code.problem;
  // A package's interactor writes its answers, and only its checker could compare them.
  if (source === undefined || (isForeign && file.kind === 'interactor')) return [];
  const [reference, check] = await Promise.all([referenceOf(subject.code), subject.answerCheck()]);
  const written = new Set(stored.map(({ answer }) => answer));
  return subject.eachCase(
    subject.tests.filter(({ answer }) => written.has(answer)),
    async (test) => {
      const answer = await reference.answer(test.input, test.name);
      const fault = await check({ ...test, answer }, test.answer);
      return fault === undefined
        ? []
        : [error(`the stored answer of ${test.name} is wrong by the reference: ${fault}`)];
    },
  );
}

/** Each test has one vote, shared among the first words of its answer's lines. */
async function balanceFindings(subject: Subject): Promise<Finding[]> {
  const votes = new Map<string, number>();
  await subject.eachCase(subject.tests, ({ answer }) => {
    const words = readHead(answer, SAMPLED_BYTES).toString().match(/^\S+/gm) ?? [];
    for (const word of words) votes.set(word, (votes.get(word) ?? 0) + 1 / words.length / subject.tests.length);
    return [];
  });
  const [word, share] = [...votes].find(([, votesFor]) => votesFor > LOPSIDED_SHARE) ?? [];
  if (word === undefined || share === undefined || subject.tests.length < LEAST_TESTS_TO_WEIGH) return [];
  return [warning(`the answers are lopsided: ${Math.round(100 * share)}% start with ${quoteToken(word)}`)];
}

/** The format applies a tolerance to integers too, where a setter may expect it to apply only to reals. */
async function toleranceFindings(subject: Subject): Promise<Finding[]> {
  const { check } = subject.code.problem;
  if (check.kind !== 'compare') return [];
  const [first] = await subject.eachCase(subject.tests, ({ name, answer, settings }) => {
    const { absoluteTolerance = 0, relativeTolerance = 0 } = settings?.comparison ?? check.comparison;
    if (absoluteTolerance === 0 && relativeTolerance === 0) return [];
    for (const token of tokensOf(answer)) {
      if (!INTEGER.test(token) || Math.max(absoluteTolerance, relativeTolerance * Math.abs(Number(token))) < 1)
        continue;
      return [
        warning(
          `the float tolerance accepts an integer that is off by one, as for ${quoteToken(token)} in the answer of ${name}. If integers must be exact, write a check.`,
        ),
      ];
    }
    return [];
  });
  return first ? [first] : [];
}

export async function auditAnswers(subject: Subject): Promise<Audit> {
  const scope = subject.code.problem.reference
    ? 'stored answers against the reference, and their balance'
    : 'their balance';
  return {
    name: 'answers',
    scope,
    findings: [
      ...few(await storedAnswerFindings(subject)),
      ...(await balanceFindings(subject)),
      ...(await toleranceFindings(subject)),
    ],
  };
}
