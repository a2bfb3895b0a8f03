/** A testlib checker, `check INPUT OUTPUT ANSWER`, or interactor, `interact INPUT LOG ANSWER`. */
import { join } from 'node:path';
import { KIB } from '../../base/limits.js';
import { readHeadText } from '../../base/content.js';
import { awardPoints, type CheckerProtocol } from './protocol.js';

/** What an interactor writes for the checker is called this, in its folder. */
export const LOG_NAME = 'log';

const OK = 0;
export const POINTS = 7;
/** A wrong answer, a wrong format, output left over, and output that ends early. */
export const REJECTIONS = [1, 2, 4, 8];

/** Python and Java exit with 1 on an uncaught exception, which would read as a wrong answer. */
const CRASH = /^(?:Traceback \(most recent call last\):|Exception in thread ")/m;

export const TESTLIB: CheckerProtocol = {
  takesStdin: false,
  errorFiles: [],
  createArguments: ({ input, answer, feedback, output }) => [input, output?.() ?? join(feedback, LOG_NAME), answer],
  readResult({ exitStatus, stderr }) {
    const message = stderr.toString().trim();
    // Its exit status is the score itself, so it may look like any other.
    if (/^partially correct \(/.test(message.slice(message.lastIndexOf('\n') + 1)))
      return 'Partial scores by _pc are not supported; use quitp.';
    if (exitStatus === OK) return { rejection: undefined };
    if (exitStatus === POINTS) {
      const value = [...message.matchAll(/^points (\d+(?:\.\d+)?)(?!\S)/gm)].at(-1)?.[1];
      if (value === undefined) return 'It must name a number of points, as quitp does.';
      return { rejection: undefined, points: { kind: 'testlib', value: Number(value) }, feedback: message.slice(-KIB) };
    }
    if (!REJECTIONS.includes(exitStatus) || CRASH.test(message)) return 'That is a failure of its own, not a verdict.';
    const reason = message.slice(Math.max(0, message.search(/^(?:wrong|unexpected eof) /m)));
    return { rejection: readHeadText(Buffer.from(reason), KIB) || 'the check rejected the output' };
  },
};

const PERCENT = 100;
const PARTIAL_SCORE = /^(?:points (?<points>\d+(?:\.\d+)?)|partially correct \((?<percent>\d+)\))(?!\S)(?<rest>.*)/m;
/** With these, a message sets its own score or verdict in Hydro. */
const DIRECTIVE =
  /^(?:wrong answer |wrong output format |points \S+ |partially correct \S+ )?\s*(score|status)\(\d+\)/m;

/** testlib as Hydro and LemonLime read it: `_pc` names a percentage, and `quitp` a fraction, or a percentage if above 1. */
export function createSharesProtocol(fullScore: number): CheckerProtocol {
  return {
    ...TESTLIB,
    readResult(run, readFeedback) {
      const message = run.stderr.toString();
      const directive = DIRECTIVE.exec(message)?.[1];
      if (directive) return `Hydro's ${directive}() in a message is not supported; use quitp.`;
      const { points, percent, rest = '' } = PARTIAL_SCORE.exec(message)?.groups ?? {};
      if (percent === undefined && (points === undefined || run.exitStatus !== POINTS))
        return TESTLIB.readResult(run, readFeedback);
      const value = Number(points ?? percent);
      const share = percent !== undefined || value > 1 ? value / PERCENT : value;
      return awardPoints(share * fullScore, fullScore, readHeadText(Buffer.from(rest), KIB).trim());
    },
  };
}
