import { readFileSync, rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { atLeast, fileWith, grundy, inScratch, medians, NIM_SOLUTION, recordBusy, report, run } from './measure.js';

const SOLUTIONS = 24;
const JUDGE_ONE = [
  'g++ -O2 "$2" -o "$2.bin" || exit 255',
  'for test in "$1"/*.in; do "$2.bin" < "$test" > "$2.out" && cmp "$2.out" "${test%.in}.ans" || exit 255; done',
].join('\n');

/** The first round is the warm-up. */
const medianAfterFirst = (values) => values.slice(1).sort((a, b) => a - b)[(values.length - 1) >> 1];

export async function manySubmissions() {
  const source = readFileSync(NIM_SOLUTION, 'utf8');
  let edits = 0;
  // Every round has new sources, so none is in the cache.
  const writeSources = () =>
    Array.from({ length: SOLUTIONS }, (_, index) =>
      fileWith(`class/${index}.cpp`, `${source}int edit = ${++edits};\n`),
    );
  const tests = inScratch('nim-tests');
  await grundy(['generate', 'nim', '--out', tests]);
  const xargs = ['-0', '-n1', `-P${availableParallelism()}`, 'bash', '-c', JUDGE_ONE, 'bash', tests];
  const shares = [];
  const { shell, judged } = await medians({
    shell: () => run('xargs', xargs, { input: writeSources().join('\0') }),
    judged: () => recordBusy(shares, () => grundy(['judge', 'nim', ...writeSources()])),
  });
  report(`${SOLUTIONS} C++ solutions of Nim, xargs -P / Grundy`, [shell, judged, 'ms'], atLeast(2.7));
  report('  the cores busy', [medianAfterFirst(shares), 100, '%'], atLeast(0.9));
}

/** VERIFY_PACKAGE names the problem to verify, such as a contest's package. */
export async function coldVerify() {
  const problem = process.env.VERIFY_PACKAGE ? resolve(process.env.VERIFY_PACKAGE) : 'nim';
  const shares = [];
  let round = 0;
  const verifyFromCold = async () => {
    // A header that is being precompiled in the background would count as busy, so the cache has no room for one.
    const env = { GRUNDY_CACHE: inScratch(`cold-verify-${++round}`), GRUNDY_CACHE_MIB: '500' };
    await recordBusy(shares, async () => {
      const result = await grundy(['verify', problem], { env, reject: false });
      // Status 1 means that the whole problem was verified and has a fault, such as a solution that needs PyPy.
      if (result.failed && result.exitCode !== 1) throw result;
    });
    rmSync(env.GRUNDY_CACHE, { recursive: true });
  };
  const { verified } = await medians({ verified: verifyFromCold }, 3);
  const what = `verify from a cold cache, in ${(verified / 1000).toFixed(1)} s: the cores busy`;
  report(what, [medianAfterFirst(shares), 100, '%'], atLeast(0.9));
}
