/** A Lemon checker: `check INPUT OUTPUT ANSWER FULL_SCORE SCORE_FILE MESSAGE_FILE`. */
import { join } from 'node:path';
import { FLOAT } from '../../../generators/base/tokens.js';
import { readHeadText } from '../../base/content.js';
import { KIB } from '../../base/limits.js';
import { awardPoints, type CheckerProtocol } from './protocol.js';

const SCORE_NAME = 'score';
const MESSAGE_NAME = 'message';

export function createLemonProtocol(fullScore: number): CheckerProtocol {
  return {
    takesStdin: false,
    errorFiles: [MESSAGE_NAME],
    createArguments: ({ input, answer, feedback, output }) => [
      input,
      output?.() ?? '',
      answer,
      String(fullScore),
      join(feedback, SCORE_NAME),
      join(feedback, MESSAGE_NAME),
    ],
    readResult({ exitStatus }, readFeedback) {
      if (exitStatus !== 0) return 'A Lemon checker must exit with 0, whatever the score.';
      const written = readFeedback(SCORE_NAME);
      if (written === undefined) return 'It wrote no score to the file named by its fifth argument.';
      // Both LemonLime and Hydro take an empty file for 0.
      const score = /\S+/.exec(written)?.[0] ?? '0';
      if (!FLOAT.test(score) || Number(score) < 0) return 'The score that it wrote is not a number from 0 up.';
      const message = readHeadText(Buffer.from(readFeedback(MESSAGE_NAME) ?? ''), KIB).trim();
      return awardPoints(Number(score), fullScore, message);
    },
  };
}
