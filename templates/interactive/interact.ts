import type { Dialogue, InputOf } from 'grundy/generators';
import type input from './input.js';

const MAX_GUESSES = 30;

// Return to accept. Reading waits for the submission, and rejects what is malformed or missing.
export default function interact({ n, secret }: InputOf<typeof input>, submission: Dialogue): void {
  submission.say(n);
  for (let used = 0; used < MAX_GUESSES; used++) {
    const guess = submission.int('a guess', 1, n);
    submission.say(secret > guess ? 'higher' : secret < guess ? 'lower' : 'correct');
    if (guess === secret) return;
  }
  submission.reject(`${MAX_GUESSES} guesses did not find ${secret}`);
}
