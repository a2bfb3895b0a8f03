/** An ICPC output validator: `check INPUT ANSWER FEEDBACK/ < OUTPUT`. */
import { FLOAT } from '../../../generators/base/tokens.js';
import { KIB } from '../../base/limits.js';
import { readHeadText } from '../../base/content.js';
import type { Convention } from './protocol.js';

export const ACCEPTED = 42;
export const REJECTED = 43;
export const NEXT_PASS = 'nextpass.in';

export const ICPC: Convention = {
  takesStdin: true,
  words: ({ input, answer, feedback }) => [input, answer, `${feedback}/`],
  judgement({ exitStatus, stderr, output }, fileIn) {
    const feedback = fileIn('judgemessage.txt');
    if (exitStatus !== ACCEPTED && exitStatus !== REJECTED)
      return `It must exit with ${ACCEPTED} to accept or ${REJECTED} to reject. ${feedback?.slice(0, KIB) ?? ''}`.trim();
    const [score, multiplier] = [fileIn('score.txt'), fileIn('score_multiplier.txt')];
    const named = (score ?? multiplier)?.trim();
    if (score !== undefined && multiplier !== undefined) return 'It wrote both score.txt and score_multiplier.txt.';
    if (named !== undefined && !(FLOAT.test(named) && Number.isFinite(Number(named))))
      return 'The score that it wrote is not a number.';
    const points =
      named === undefined
        ? undefined
        : ({ kind: score === undefined ? 'multiplier' : 'score', value: Number(named) } as const);
    if (exitStatus === ACCEPTED) return { rejection: undefined, points, feedback };
    const said = [
      feedback,
      fileIn('teammessage.txt'),
      ...[stderr, output].map((content) => readHeadText(content, KIB)),
    ];
    const reason = said.map((text) => text && readHeadText(Buffer.from(text), KIB).trim()).find(Boolean);
    return { rejection: reason ?? 'the check rejected the output', points, feedback };
  },
};
