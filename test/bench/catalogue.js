import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { atMost, grundy, inProject, inScratch, medians, NIM_SOLUTION, peakMib, report, run } from './measure.js';

const MB_IN_A_MIB = 2 ** 20 / 1e6;

/** One problem of each kind: compared, checked and interactive. */
const VERIFIED = ['nim', 'nim-move', 'nim-duel'];

let colds = 0;

/** Runs `generate` through `command` with an empty cache, which lacks even the supervisor. */
async function fromCold(command, id) {
  const folder = inScratch(`cold-${++colds}`);
  const result = await command(['generate', id, '--out', join(folder, 'tests')], {
    env: { GRUNDY_CACHE: join(folder, 'cache') },
  });
  rmSync(folder, { recursive: true });
  return result;
}

export async function coldTests() {
  for (const id of readdirSync(inProject('problems'))) {
    const { generated, plain } = await medians(
      { generated: () => fromCold(grundy, id), plain: () => run('g++', ['-O2', NIM_SOLUTION, '-o', 'plain']) },
      3,
    );
    report(`${id}'s tests from a cold cache / g++ -O2`, [generated, plain, 'ms'], atMost(3));
    report('  their peak memory / 500 MB', [MB_IN_A_MIB * (await fromCold(peakMib, id)), 500, 'MB'], atMost(1));
  }
}

/**
 * Everything compiled or generated is a cache entry. Precompiled headers are left out, as they are built in the
 * background, and so are the remembered hashes of files.
 */
function entriesIn(cache) {
  return readdirSync(cache)
    .filter((kind) => !['scratch', 'headers', 'digests'].includes(kind))
    .flatMap((kind) => readdirSync(join(cache, kind)).map((key) => join(kind, key)));
}

export async function secondVerify() {
  const cache = inScratch('verify-cache');
  const entriesAfterVerify = async () => {
    await grundy(['verify', ...VERIFIED], { env: { GRUNDY_CACHE: cache } });
    return entriesIn(cache);
  };
  const first = await entriesAfterVerify();
  const added = (await entriesAfterVerify()).filter((entry) => !first.includes(entry));
  report('compiled or generated, second verify / first', [added.length, first.length, 'cache entries'], atMost(0));
}
