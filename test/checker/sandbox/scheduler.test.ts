import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { MIB } from '../../../checker/base/limits.js';
import { folderOf, PROBE, processesNaming, USERS } from '../../support/probe.js';
import { probeJob, said, sandboxOf } from '../../support/sandbox.js';

const [user] = USERS;
const folder = await folderOf(user, { file: 'text' });
const poolOf = (size: number) => sandboxOf(user, { policy: 'submission' }, size);
const job = (...words: string[]) => probeJob(folder, words);
const outcomeOf = (run: Promise<unknown>) => run.then(String, (error) => error.message);

async function untilAsleep(count: number, mark: string) {
  await vi.waitFor(() => expect(processesNaming(`60000\0${mark}`)).toHaveLength(count), 30_000);
}

test.for([1, 3])('with %i jobs, runs start in order and each gets its own result', async (size) => {
  const { pool } = await poolOf(size);
  const numbers = Array.from({ length: 200 }, (_, index) => index);
  const started: number[] = [];
  const runs = numbers.map((number) =>
    pool.run(() => {
      started.push(number);
      return job(`action-${number}`);
    }),
  );
  const messages = (await Promise.all(runs)).map(({ stderr }) => stderr.toString());
  expect(started).toEqual(numbers);
  expect(messages).toEqual(numbers.map((number) => `no action is called action-${number}\n`));
});

test('runAlone waits for the runs in progress, goes before those that wait, and has nothing beside it', async () => {
  const { pool } = await poolOf(2);
  const events: string[] = [];
  let alone: Promise<unknown> | undefined;
  const start = (name: string, method: 'run' | 'runAlone'): Promise<unknown> =>
    pool[method](() => {
      events.push(`+${name}`);
      if (name === 'b') queueMicrotask(() => void (alone = start('alone', 'runAlone')));
      return job('sleep', '30');
    }).then(() => events.push(name === 'alone' ? '-alone' : '-'));
  await Promise.all(['a', 'b', 'c', 'd'].map((name) => start(name, 'run')));
  await alone;
  expect(events.join(' ')).toBe('+a +b - - +alone -alone +c +d - -');
});

test('a spare supervisor joins a flood of quick runs, and sits out the few slow ones after it', async () => {
  const { pool, run, scratch } = await sandboxOf(user, { policy: 'submission' }, 1, 1);
  const flood = (length: number) => Promise.all(Array.from({ length }, () => run(job('nothing')).then(said)));
  await flood(200);
  expect(readdirSync(scratch.path)).toHaveLength(1);
  expect(new Set(await flood(2000))).toEqual(new Set(['done']));
  expect(readdirSync(scratch.path)).toHaveLength(2);

  const events: string[] = [];
  const slow = () => {
    events.push('+');
    return job('sleep', '30');
  };
  await Promise.all([slow, slow].map((prepare) => pool.run(prepare).then(() => events.push('-'))));
  expect(events.join(' ')).toBe('+ - + -');
});

test('cancel kills the runs in progress, drops the rest, and takes later ones', async () => {
  const { pool, run, scratch } = await poolOf(2);
  const kept = scratch.folder('kept');
  const runs = [1, 2, 3].map(() => outcomeOf(run(job('sleep', '60000', kept))));
  await untilAsleep(2, kept);
  await pool.cancel();
  expect(await Promise.all(runs)).toEqual(Array(3).fill('the run was cancelled'));
  await untilAsleep(0, kept);
  expect(readdirSync(scratch.path)).toEqual(['kept-1']);
  expect(said(await run(job('nothing')))).toBe('done');
});

test.for(['1', '0'])("cancel kills a tool's whole tree, with GRUNDY_NAMESPACES=%s", async (namespaces) => {
  const { pool, run, scratch } = await sandboxOf(user, { policy: 'tool', namespaces });
  const tree = outcomeOf(run(job('leave-process', '60000', scratch.path)));
  await untilAsleep(2, scratch.path);
  await pool.cancel();
  expect(await tree).toBe('the run was cancelled');
  await untilAsleep(0, scratch.path);
});

test('close kills the run in progress, removes the scratch folder, and refuses later runs', async () => {
  const { pool, run, scratch } = await poolOf(1);
  const sleeper = outcomeOf(run(job('sleep', '60000', scratch.path)));
  await untilAsleep(1, scratch.path);
  await pool.close();
  expect(await sleeper).toContain('judging was ended');
  expect([processesNaming(scratch.path), existsSync(scratch.path)]).toEqual([[], false]);
  await expect(run(job('nothing'))).rejects.toThrow('judging was ended');
});

test.for(USERS)('close removes folders that a run of $name locked and nested deep', async (owner) => {
  const { pool, run, scratch } = await sandboxOf(owner, { policy: 'tool' });
  await pool.layers();
  const own = join(scratch.path, 'supervisor-1');
  expect((await run(probeJob(own, ['nest']))).stop).toBe('disk');
  await pool.close();
  expect(existsSync(scratch.path)).toBe(false);
});

test('measuring and removing a folder follow no link and open no FIFO', async () => {
  const { pool, run, scratch } = await sandboxOf(user, { policy: 'unconfined' });
  const outside = await folderOf(user, { large: Buffer.alloc(2 * MIB) });
  const own = scratch.folder('own');
  for (const words of [
    ['symlink', outside, 'link'],
    ['symlink', join(outside, 'large'), 'file'],
    ['fifo', 'fifo'],
  ]) {
    const ended = await run(probeJob(own, words, { diskBytes: MIB }));
    expect([ended.stop, said(ended)]).toEqual([undefined, 'done']);
  }
  await pool.close();
  expect([existsSync(own), readdirSync(outside)]).toEqual([false, ['large']]);
});

test('a run that cannot be prepared or started fails alone', async () => {
  const { pool, run } = await poolOf(1);
  const outcomes = await Promise.all([
    outcomeOf(pool.run(() => JSON.parse('{'))),
    outcomeOf(run(probeJob(folder, [], {}, { command: [join(folder, 'absent')] }))),
    run(job('nothing')).then(said),
  ]);
  expect(outcomes).toEqual([expect.stringContaining('JSON'), expect.stringContaining('no such file'), 'done']);
});

test("after a request that could not be sent, a run does not get the previous run's grants", async () => {
  const { run } = await poolOf(1);
  const words = ['read', join(folder, 'file')];
  const elsewhere = await folderOf(user);
  expect(said(await run(probeJob(elsewhere, words, {}, { readable: [PROBE, folder] })))).toBe('done');
  const ungranted = probeJob(elsewhere, words);
  await expect(run({ ...ungranted, input: { stdin: '\0', stdout: '\0' } })).rejects.toThrow('NUL');
  expect(said(await run(ungranted))).toBe('refused');
});

test.for([
  [{ abi: 'new' }, 'GRUNDY_LANDLOCK_ABI'],
  [{ namespaces: 'yes' }, 'GRUNDY_NAMESPACES'],
] as const)('the setting %j is refused by name', async ([setting, name]) => {
  const { run } = await sandboxOf(user, { policy: 'submission', ...setting });
  await expect(run(job('nothing'))).rejects.toThrow(`${name} must be a whole number`);
});
