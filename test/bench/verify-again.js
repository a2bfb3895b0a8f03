import { cpSync, readFileSync } from 'node:fs';
import { atMost, fileWith, grundy, inProject, inScratch, medians, report } from './measure.js';

/** It has a checker, an exhaustive search and a too-slow solution. */
const PROBLEM = 'nim-move';
const EDITED = `${PROBLEM}/submissions/wrong_answer/or.c`;
const ROUNDS = 3;

async function verify(...flags) {
  return JSON.parse((await grundy(['verify', inScratch(PROBLEM), '--json', ...flags])).stdout);
}

function countRuns({ submissions }) {
  return submissions.reduce((sum, { results }) => sum + results.total - results.cached, 0);
}

/** All are warm: the untimed round compiles and generates, so `--force` measures only the runs and the checks. */
export async function verifyAgain() {
  cpSync(inProject(`problems/${PROBLEM}`), inScratch(PROBLEM), { recursive: true });
  const source = readFileSync(inScratch(EDITED), 'utf8');
  let edits = 0;
  const editAndVerify = () => {
    fileWith(EDITED, `${source}// Edit ${++edits}\n`);
    return verify();
  };
  const { forced, unchanged, edited } = await medians(
    { forced: () => verify('--force'), unchanged: () => verify(), edited: editAndVerify },
    ROUNDS,
  );
  report(`verify of ${PROBLEM}, unchanged / with --force`, [unchanged, forced, 'ms'], atMost(0.1));
  report('  after one submission changes / with --force', [edited, forced, 'ms'], atMost(0.2));
  fileWith(`${PROBLEM}/data/secret/added.in`, '3\n11 22 47\n');
  const added = await verify();
  const exactly = { text: 'exactly 1', holds: (ratio) => ratio === 1 };
  report('  after a test is added, runs / submissions', [countRuns(added), added.submissions.length, 'runs'], exactly);
}
