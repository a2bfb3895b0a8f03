import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { execa } from 'execa';
import { afterEach, beforeEach, describe, expect, test, type TestContext, vi } from 'vitest';
import { MIB } from '../../../checker/base/limits.js';
import { VERIFIED_KIND } from '../../../checker/cache/budget.js';
import { Cache, digest } from '../../../checker/cache/cache.js';
import { cacheWithSupervisor, folderWith, writeFiles } from '../../support/files.js';
import { COMMAND, grundy, jsonLines, judged, skipBecause } from '../../support/grundy.js';
import { ADD_ONE, cPrinting, filesBelow } from '../program/judged-on.js';

let folder: string;

beforeEach(() => void vi.stubEnv('GRUNDY_CACHE', (folder = folderWith())));
afterEach(() => vi.unstubAllEnvs());

/** Makes or finds an entry of 1 MiB in a cache of its own, and says whether it had to be made. */
async function use(name: string, cache?: Cache) {
  const own = cache ?? new Cache();
  let made = false;
  await own.entry('things', digest(name), (draft) => {
    made = true;
    writeFiles(draft, { 'deep/data': Buffer.alloc(MIB, name) });
  });
  if (!cache) own.close();
  return made;
}

const isKept = (name: string) => existsSync(join(folder, 'things', digest(name)));
const bytesBelow = (path: string) => filesBelow(path).reduce((sum, file) => sum + statSync(file).size, 0);

const DAMAGE = {
  truncated: (path: string) => truncateSync(path, statSync(path).size >> 1),
  deleted: (path: string) => rmSync(path),
  'overwritten with zeros': (path: string) => writeFileSync(path, Buffer.alloc(statSync(path).size)),
};

describe('damage', () => {
  test.for(Object.entries(DAMAGE))('an entry is made again when its file or its manifest is %s', async ([, damage]) => {
    await use('a');
    const files = filesBelow(join(folder, 'things'));
    expect(files).toHaveLength(2);
    for (const file of files) {
      damage(file);
      expect([await use('a'), await use('a')]).toEqual([true, false]);
    }
  });

  test('a copy of the cache, such as CI restores, is used as it is', async () => {
    await use('a');
    const copy = folderWith();
    cpSync(folder, copy, { recursive: true });
    vi.stubEnv('GRUNDY_CACHE', copy);
    expect(await use('a')).toBe(false);
  });

  test('judges that create the same entry at once all get the same copy', async () => {
    const caches = [new Cache(), new Cache(), new Cache()];
    const read = caches.map(async (cache, at) => {
      const entry = await cache.entry('things', digest('a'), (draft) => writeFileSync(join(draft, 'who'), `${at}`));
      return readFileSync(join(entry, 'who'), 'utf8');
    });
    expect(new Set(await Promise.all(read)).size).toBe(1);
    for (const cache of caches) cache.close();
  });

  test('no damage to the supervisor, builds, modules, tests or answers changes a result', async () => {
    cacheWithSupervisor(folder);
    const problem = folderWith({
      'problem.yaml': 'grundy: 1\nname: Add one\n',
      'reference.ts': 'export default (input: string) => `${Number(input) + 1}\\n`;',
      'data/sample/1.in': '99\n',
      'generators/one.c': '#include <stdio.h>\nint main(void) { puts("12345"); }',
    });
    const submission = join(folderWith({ 'a.c': cPrinting() }), 'a.c');
    const verdicts = async () => (await judged(problem, submission)).tests.map(({ name, verdict }) => [name, verdict]);
    const before = await verdicts();
    expect(before.length).toBeGreaterThan(1);
    expect(before).toEqual(before.map(([name]) => [name, 'AC']));
    for (const damage of Object.values(DAMAGE)) {
      for (const file of filesBelow(folder)) if (basename(file) !== '.grundy-manifest') damage(file);
      expect(await verdicts()).toEqual(before);
    }
  });
});

describe('the budget', () => {
  beforeEach(() => void vi.stubEnv('GRUNDY_CACHE_MIB', '4'));

  test('is kept by evicting the least recently used entries', async () => {
    for (const name of 'abcad') {
      await use(name);
      await new Promise((resolve) => setTimeout(resolve, 5));
      expect(bytesBelow(folder)).toBeLessThan(4 * MIB);
    }
    expect([...'abcd'].filter(isKept)).toEqual(['a', 'c', 'd']);
  });

  test('keeps an entry that is in use, until it is released', async () => {
    const running = new Cache();
    for (const name of 'ab') await use(name, running);
    running.release(running.pathOf('things', digest('b')));
    for (const name of 'cdefg') await use(name);
    expect([isKept('a'), isKept('b')]).toEqual([true, false]);
    running.close();
    for (const name of 'hij') await use(name);
    expect(isKept('a')).toBe(false);
  });

  test('keeps an entry that another process uses, until that process is killed', async (context: TestContext) => {
    cacheWithSupervisor(folder);
    const sleeper = folderWith({ 'a.c': cPrinting('sleep(600)', '#include <unistd.h>') });
    const args = ['judge', folderWith(ADD_ONE), join(sleeper, 'a.c'), '--time-limit', '600'];
    const judging = grundy(args);
    context.onTestFinished(() => void judging.kill('SIGKILL'));
    const builds = () => (existsSync(join(folder, 'builds')) ? readdirSync(join(folder, 'builds')) : []);
    await expect.poll(builds, { timeout: 120_000 }).toHaveLength(1);
    for (const name of 'abcde') await use(name);
    expect(builds()).toHaveLength(1);
    judging.kill('SIGKILL');
    await judging;
    for (const name of 'fghij') await use(name);
    expect(builds()).toEqual([]);
  });

  test("counts verify's results, and evicts them too", async () => {
    await use('a');
    const cache = new Cache();
    for (const name of 'vwxyz') cache.remember(VERIFIED_KIND, digest(name), name.repeat(MIB));
    cache.close();
    expect(bytesBelow(folder)).toBeLessThan(4 * MIB);
  });

  test("leaves alone the folder's other files", async () => {
    const theirs = `photos/${digest('photo')}`;
    writeFiles(folder, { [theirs]: Buffer.alloc(5 * MIB), 'things/notes.txt': '' });
    for (const name of 'abcde') await use(name);
    expect([theirs, 'things/notes.txt'].map((name) => existsSync(join(folder, name)))).toEqual([true, true]);
  });

  test('must be a number', () => {
    vi.stubEnv('GRUNDY_CACHE_MIB', '2G');
    expect(() => new Cache()).toThrow('GRUNDY_CACHE_MIB must be a whole number of MiB above 0, not "2G"');
  });
});

describe('on a small disk', () => {
  /** Judges a folder of submissions with the cache on a tmpfs that only this command sees. */
  async function judgeOnDisk(context: TestContext, diskMib: number, sources: Record<string, string>) {
    const mount = `mount -t tmpfs -o size=${diskMib}m none "$GRUNDY_CACHE"`;
    const onDisk = ['-Urm', 'sh', '-c', `${mount} && cp -R "$0"/. "$GRUNDY_CACHE" && exec "$@"`, cacheWithSupervisor()];
    if ((await execa('unshare', [...onDisk, 'true'], { reject: false })).failed)
      skipBecause(context, 'unshare -Urm cannot mount a tmpfs here');
    const command = [process.execPath, COMMAND, 'judge', folderWith(ADD_ONE), folderWith(sources), '--json'];
    return jsonLines((await execa('unshare', [...onDisk, ...command], { reject: false })).stdout);
  }

  const large = (seed: number) => cPrinting('n + a[0]', `int a[10000000] = {1, ${seed}};`);

  test('six builds of 40 MB are all judged', async (context) => {
    const sources = Object.fromEntries([1, 2, 3, 4, 5, 6].map((seed) => [`${seed}.c`, large(seed)]));
    const results = await judgeOnDisk(context, 130, sources);
    expect(results.map(({ verdict }) => verdict)).toEqual(Array(6).fill('AC'));
  });

  test.for([
    ['assembling', 20],
    ['linking', 60],
  ] as const)('a disk that fills while %s is JE, and the next submission is judged', async ([, diskMib], context) => {
    const sources = { '1.c': large(0), '2.c': cPrinting(), '3.c': '#error No space left on device' };
    expect(await judgeOnDisk(context, diskMib, sources)).toMatchObject([
      { verdict: 'JE', message: expect.stringContaining(`The disk that holds the cache, ${folder}, is full`) },
      { verdict: 'AC' },
      { verdict: 'CE' },
    ]);
  });
});
