// Stress tests of real Codeforces bugs.
import { writeFileSync } from 'node:fs';
import { atLeast, atMost, report } from '../measure.js';
import { openWork, quote } from './cases.js';
import { mapBugs } from './codeflaws-data.js';

const tokens = (text) => text.trim().split(/\s+/).join(' ').toLowerCase();

/** Whether another author's accepted program disagrees with the fix on the input. */
async function isDisputed(work, tests, input, { fixed, others }) {
  const file = `${tests}.input`;
  writeFileSync(file, input);
  const outputs = [];
  for (const source of [fixed, ...others]) {
    const [{ verdict, tests: runs }] = await work.json(['judge', tests, source, '--input', file, '--no-shrink']);
    outputs.push(verdict === 'AC' ? tokens(runs[0].got) : verdict);
  }
  return new Set(outputs).size > 1;
}

export async function codeflaws(data, workFolder) {
  const work = openWork(workFolder);
  const results = await mapBugs(data, work, async (problem, tests, prepared) => {
    const flags = ['--reference', prepared.fixed, '--seconds', '2', '--seed', '1'];
    const [{ verdict, runs, counterexample } = {}] = await work.json(['stress', tests, prepared.faulty, ...flags]);
    const isFound = Boolean(counterexample);
    const isCheckable = isFound && prepared.others.length > 0;
    const disputed = isCheckable && (await isDisputed(work, tests, counterexample.input, prepared));
    const outcome = isFound ? (disputed ? 'disputed' : 'found') : 'missed';
    console.log(`${problem} ${outcome} ${verdict} after ${runs} runs ${isFound ? quote(counterexample.input) : ''}`);
    return { isFound, isCheckable, disputed };
  });
  const count = (isCounted) => results.filter(isCounted).length;
  const disputed = count((result) => result.disputed);
  report(
    'found and undisputed / bugs',
    [count(({ isFound }) => isFound) - disputed, results.length, 'bugs'],
    atLeast(0.85),
  );
  report('disputed / checkable findings', [disputed, count(({ isCheckable }) => isCheckable), 'bugs'], atMost(0.05));
}
