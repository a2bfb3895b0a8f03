import { describe, expect, test } from 'vitest';
import { KIB, MIB } from '../../../checker/base/limits.js';
import { folderOf, USERS } from '../../support/probe.js';
import { probeJob, said, sandboxesOf, sandboxOf, settingsFor } from '../../support/sandbox.js';

const MEMORY = { memoryKb: 16 * KIB };
const DISK = { diskBytes: MIB };

/** HOLD is how long the probe holds its resources: long enough to be sampled, or 0 in the control run. */
const EXCESSES = [
  { words: 'spin 300', limits: { cpuMs: 20 }, stop: 'cpu' },
  { words: 'sleep HOLD', limits: { wallMs: 20 }, stop: 'wall' },
  { words: 'memory 24 HOLD', limits: MEMORY, stop: 'memory' },
  { words: 'memory-without-main-thread 24 HOLD', limits: MEMORY, stop: 'memory' },
  { words: 'threads 20 HOLD', limits: { threads: 8 }, stop: 'threads' },
  { words: 'fill 4 HOLD', limits: DISK, stop: 'disk' },
  { words: 'fill 4 0', limits: DISK, stop: 'disk' },
  { words: 'fill-unlinked 4 HOLD', limits: DISK, stop: 'disk' },
  { words: 'empty-files 40 HOLD', limits: { diskBytes: 64 * KIB }, stop: 'disk' },
  // Each child alone is within the limit.
  { words: 'spin-in-children 80', limits: { cpuMs: 100 }, stop: 'cpu', forks: true },
  { words: 'memory-in-children 6 HOLD', limits: MEMORY, stop: 'memory', forks: true },
  { words: 'children 20 HOLD', limits: { threads: 8 }, stop: 'threads', forks: true },
];

describe.each(USERS)('as $name', async (user) => {
  // Limits do not go through Landlock, so its newest and oldest ABIs stand for the rest.
  const sandboxes = await sandboxesOf(user, [...settingsFor(['', '1']), { policy: 'unconfined' }]);
  const unconfined = sandboxes.at(-1)!;
  const jobOf = async (words: string, limits = {}) => probeJob(await folderOf(user), words.split(' '), limits);

  test.for(EXCESSES)('$words is stopped at the $stop limit', async ({ words, limits, stop, forks }) => {
    for (const { name, run } of sandboxes.filter(({ policy }) => !forks || policy !== 'submission'))
      expect((await run(await jobOf(words.replace('HOLD', '20000'), limits))).stop, name).toBe(stop);
    const control = await unconfined.run(await jobOf(words.replace('HOLD', '0')));
    expect([control.stop, said(control)]).toEqual([undefined, 'done']);
  });

  test('a run cannot hide memory in a shared anonymous mapping', async () => {
    const job = await jobOf('hide-in-shared 24 20000', MEMORY);
    for (const { name, policy, run } of sandboxes.slice(0, -1)) {
      const ended = await run(job);
      expect(ended.stop ?? said(ended), name).toBe(policy === 'tool' ? 'memory' : 'refused');
    }
    expect(said(await unconfined.run(await jobOf('hide-in-shared 24 0', MEMORY)))).toBe('done');
  });

  test("the touched pages of a submission's shared anonymous mapping count, and only those", async () => {
    const job = await jobOf('use-shared 1024 8');
    for (const { name, run } of sandboxes.filter(({ policy }) => policy === 'submission'))
      expect(Math.round((await run(job)).memoryKb / (8 * KIB)), name).toBe(1);
  });

  test('a sparse array is not rounded up to huge pages', async () => {
    const job = await jobOf('use-sparse 64');
    for (const { name, run } of sandboxes) expect((await run(job)).memoryKb, name).toBeLessThan(MEMORY.memoryKb);
  });

  test('a run that stops itself meets the wall limit', async () => {
    const job = await jobOf('stop', { wallMs: 20 });
    for (const { name, run } of sandboxes) expect((await run(job)).stop, name).toBe('wall');
  });

  test('a peak of memory is reported however short it is', async () => {
    const job = await jobOf('memory 4 0');
    for (const { name, run } of sandboxes) expect((await run(job)).memoryKb, name).toBeGreaterThan(4 * KIB);
  });

  test('output ends one byte past its limit, even if the run ignores SIGXFSZ', async () => {
    const job = await jobOf('print 3', { diskBytes: 0 });
    for (const { name, run } of sandboxes) expect((await run(job)).outputLength, name).toBe(MIB + 1);
    expect((await unconfined.run({ ...job, outputBytes: 4 * MIB })).outputLength).toBe(3 * MIB + 'done\n'.length);
  });

  test('stderr is counted and truncated, and fills neither the output nor the disk', async () => {
    const job = await jobOf('complain 3', { diskBytes: 0 });
    for (const { name, run } of sandboxes) {
      const ended = await run(job);
      expect([ended.stop, said(ended), ended.stderrLength], name).toEqual([undefined, 'done', 3 * MIB]);
      expect(ended.stderr.length).toBeLessThan(20 * KIB);
    }
  });

  test('stderr does not count against a writable folder', async () => {
    const { run } = await sandboxOf(user, { policy: 'submission' });
    const ended = await run(await jobOf('complain 32', DISK));
    expect([ended.stop, said(ended)]).toEqual([undefined, 'done']);
  });
});
