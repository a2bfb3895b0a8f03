/** Tests in which more follows the first check: another pass, or a checker after an interactor. */
import { mkdirSync, renameSync } from 'node:fs';
import type { Content } from '../base/content.js';
import { discard, type Scratch } from '../base/scratch.js';
import type { LoadedTest, OutputJudge } from '../run/check/checker.js';
import { leftIn, nameDeskFolder } from '../run/check/check-directory.js';
import { type Attempt, checked, type Go, type Layer, type Turn } from '../run/execute.js';
import { NEXT_PASS } from '../tools/protocols/icpc.js';
import { LOG_NAME } from '../tools/protocols/testlib.js';

/** Runs `work` with a feedback folder that outlives each check, and that is made when the test's turn comes. */
async function withFeedback(
  scratch: Scratch,
  turn: Turn,
  work: (turn: Turn, folder: string) => Promise<Attempt>,
): Promise<Attempt> {
  const feedback = nameDeskFolder(scratch, 'feedback');
  let loaded: LoadedTest | undefined;
  const load = (): LoadedTest => {
    mkdirSync(feedback, { recursive: true });
    return { ...turn.test(), feedback };
  };
  try {
    return await work({ ...turn, test: () => (loaded ??= load()) }, feedback);
  } finally {
    discard(feedback);
  }
}

export function logIn(feedback: string): Content {
  return leftIn(feedback, LOG_NAME) ?? Buffer.alloc(0);
}

/** A testlib checker reads what the interactor wrote for it. */
export function thenChecked(scratch: Scratch, judge: OutputJudge): Layer {
  return (go, outer) =>
    withFeedback(scratch, outer, async (turn, feedback) => {
      const attempt = await go(turn);
      if (attempt.failure) return attempt;
      const verdict = await checked(judge, outer.test(), logIn(feedback));
      return { ...attempt, ...verdict, points: verdict.points ?? attempt.points };
    });
}

function costliest(attempt: Attempt, before: Attempt | undefined): Attempt {
  if (!before) return attempt;
  const most = (field: 'cpuMs' | 'wallMs' | 'memoryKb'): number => Math.max(attempt.run[field], before.run[field]);
  return {
    ...attempt,
    run: { ...attempt.run, cpuMs: most('cpuMs'), wallMs: most('wallMs'), memoryKb: most('memoryKb') },
  };
}

async function passes(scratch: Scratch, mostPasses: number, go: Go, turn: Turn, feedback: string): Promise<Attempt> {
  const path = scratch.name('pass');
  let attempt: Attempt | undefined;
  let input: Content | undefined;
  try {
    for (let pass = 1; ; pass++) {
      attempt = costliest(await go({ ...turn, test: () => ({ ...turn.test(), ...(input && { input }) }) }), attempt);
      const [{ failure }, next] = [attempt, leftIn(feedback, NEXT_PASS)];
      if (next && failure?.verdict === 'WA')
        return { ...attempt, failure: { verdict: 'JE', message: `the validator rejected, yet wrote ${NEXT_PASS}` } };
      if (failure) return { ...attempt, failure: { ...failure, message: `pass ${pass}: ${failure.message}` } };
      if (!next) return attempt;
      if (pass === mostPasses)
        return { ...attempt, failure: { verdict: 'JE', message: `the validator asked for more than ${pass} passes` } };
      scratch.release(attempt.run.output);
      renameSync(`${feedback}/${NEXT_PASS}`, path);
      input = { path, length: next.length };
    }
  } finally {
    discard(path);
  }
}

/** Runs the submission again for as long as the validator leaves it a new input. */
export function inPasses(scratch: Scratch, mostPasses: number): Layer {
  return (go, outer) =>
    withFeedback(scratch, outer, (turn, feedback) => passes(scratch, mostPasses, go, turn, feedback));
}
