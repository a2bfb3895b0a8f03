import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { MIB } from '../../../checker/base/limits.js';
import { folderOf, PROBE, processesNaming, USERS } from '../../support/probe.js';
import { probeJob, said, sandboxOf } from '../../support/sandbox.js';

const [user] = USERS;
const folder = await folderOf(user, { file: 'text' });
const schedulerWith = (size: number) => sandboxOf(user, { policy: 'submission' }, size);
const job = (...words: string[]) => probeJob(folder, words);
const outcomeOf = (run: Promise<unknown>) => run.then(String, (error) => error.message);

async function untilAsleep(count: number, mark: string) {
  await vi.waitFor(() => expect(processesNaming(`60000\0${mark}`)).toHaveLength(count), 30_000);
}

test.for([1, 3])('with %i jobs, runs start in order and each gets its own result', async (size) => {
  const { run } = await schedulerWith(size);
  const numbers = Array.from({ length: 200 }, (_, index) => index);
  const started: number[] = [];
  const runs = numbers.map((number) => run(job(`action-${number}`), { onStart: () => started.push(number) }));
  const messages = (await Promise.all(runs)).map(({ stderr }) => stderr.toString());
  expect(started).toEqual(numbers);
  expect(messages).toEqual(numbers.map((number) => `no action is called action-${number}\n`));
});

test('a lone job waits for the runs in progress, goes before those that wait, and has nothing beside it', async () => {
  const { run } = await schedulerWith(2);
  const events: string[] = [];
  let alone: Promise<unknown> | undefined;
  const start = (name: string): Promise<unknown> =>
    run(job('sleep', '30'), {
      isAlone: name === 'alone',
      onStart() {
        events.push(`+${name}`);
        if (name === 'b') queueMicrotask(() => void (alone = start('alone')));
      },
    }).then(() => events.push(name === 'alone' ? '-alone' : '-'));
  await Promise.all(['a', 'b', 'c', 'd'].map((name) => start(name)));
  await alone;
  expect(events.join(' ')).toBe('+a +b - - +alone -alone +c +d - -');
});

test('a spare supervisor joins a flood of quick runs, and sits out the few slow ones after it', async () => {
  const { run, scratch } = await sandboxOf(user, { policy: 'submission' }, 1, 1);
  const flood = (length: number) => Promise.all(Array.from({ length }, () => run(job('nothing')).then(said)));
  await flood(200);
  expect(readdirSync(scratch.path)).toHaveLength(1);
  expect(new Set(await flood(2000))).toEqual(new Set(['done']));
  expect(readdirSync(scratch.path)).toHaveLength(2);

  const events: string[] = [];
  const slow = () => run(job('sleep', '30'), { onStart: () => events.push('+') }).then(() => events.push('-'));
  await Promise.all([slow(), slow()]);
  expect(events.join(' ')).toBe('+ - + -');
});

test('a signal kills its runs in progress, drops the rest, and takes later ones', async () => {
  const { run, scratch } = await schedulerWith(2);
  const cancel = new AbortController();
  const kept = scratch.folder('kept');
  const runs = [1, 2, 3].map(() => outcomeOf(run(job('sleep', '60000', kept), { signal: cancel.signal })));
  await untilAsleep(2, kept);
  cancel.abort();
  expect(await Promise.all(runs)).toEqual(Array(3).fill('the run was cancelled'));
  await untilAsleep(0, kept);
  expect(readdirSync(scratch.path)).toEqual(['kept-1']);
  expect(said(await run(job('nothing')))).toBe('done');
});

test.for(['1', '0'])("a signal kills a tool's whole tree, with GRUNDY_NAMESPACES=%s", async (namespaces) => {
  const { run, scratch } = await sandboxOf(user, { policy: 'tool', namespaces });
  const cancel = new AbortController();
  const tree = outcomeOf(run(job('leave-process', '60000', scratch.path), { signal: cancel.signal }));
  await untilAsleep(2, scratch.path);
  cancel.abort();
  expect(await tree).toBe('the run was cancelled');
  await untilAsleep(0, scratch.path);
});

test('cancelling one job leaves the one beside it, and the one behind it, to finish', async () => {
  const { run, scratch } = await schedulerWith(2);
  const first = new AbortController();
  const second = new AbortController();
  const cancelled = outcomeOf(run(job('sleep', '60000', scratch.path), { signal: first.signal }));
  const beside = outcomeOf(run(job('sleep', '60000', scratch.path), { signal: second.signal }));
  const behind = run(job('nothing'));
  await untilAsleep(2, scratch.path);
  first.abort();
  expect([await cancelled, said(await behind)]).toEqual(['the run was cancelled', 'done']);
  expect(processesNaming(`60000\0${scratch.path}`)).toHaveLength(1);
  second.abort();
  expect(await beside).toBe('the run was cancelled');
});

test("a large output outlives the cancelling of its supervisor's next job", async () => {
  const { run, scratch } = await sandboxOf(user, { policy: 'unconfined' });
  const printing = probeJob(folder, [], {}, { command: ['/usr/bin/head', '-c', `${9 * MIB}`, '/dev/zero'] });
  const { output } = await run({ ...printing, outputBytes: 10 * MIB });
  const cancel = new AbortController();
  const next = outcomeOf(run(job('sleep', '60000', scratch.path), { signal: cancel.signal }));
  await untilAsleep(1, scratch.path);
  cancel.abort();
  expect([await next, statSync(output.path).size]).toEqual(['the run was cancelled', 9 * MIB]);
});

test('queues of all policies share the slots: an urgent one first, and then the oldest', async () => {
  const { scheduler } = await schedulerWith(1);
  const older = scheduler.createQueue('submission');
  const newer = scheduler.createQueue('tool');
  const urgent = scheduler.createQueue('submission', { isUrgent: true });
  const events: string[] = [];
  await Promise.all(
    Object.entries({ newer, older, urgent }).map(([name, queue]) =>
      queue.run(job('sleep', '30'), { onStart: () => events.push(`+${name}`) }).then(() => events.push('-')),
    ),
  );
  expect(events.join(' ')).toBe('+urgent - +older - +newer -');
});

test('a companion starts beside a lone job, though no slot is free', async () => {
  const { run, scratch } = await schedulerWith(1);
  const cancel = new AbortController();
  const lone = outcomeOf(run(job('sleep', '60000', scratch.path), { isAlone: true, signal: cancel.signal }));
  await untilAsleep(1, scratch.path);
  expect(said(await run(job('nothing'), { isCompanion: true }))).toBe('done');
  cancel.abort();
  expect(await lone).toBe('the run was cancelled');
});

test('close kills the run in progress, removes the scratch folder, and refuses later runs', async () => {
  const { scheduler, run, scratch } = await schedulerWith(1);
  const sleeper = outcomeOf(run(job('sleep', '60000', scratch.path)));
  await untilAsleep(1, scratch.path);
  await scheduler.close();
  expect(await sleeper).toContain('judging was ended');
  expect([processesNaming(scratch.path), existsSync(scratch.path)]).toEqual([[], false]);
  await expect(run(job('nothing'))).rejects.toThrow('judging was ended');
});

test.for(USERS)('close removes folders that a run of $name locked and nested deep', async (owner) => {
  const { scheduler, layers, run, scratch } = await sandboxOf(owner, { policy: 'tool' });
  await layers();
  const own = join(scratch.path, 'supervisor-1');
  expect((await run(probeJob(own, ['nest']))).stop).toBe('disk');
  await scheduler.close();
  expect(existsSync(scratch.path)).toBe(false);
});

test('measuring and removing a folder follow no link and open no FIFO', async () => {
  const { scheduler, run, scratch } = await sandboxOf(user, { policy: 'unconfined' });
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
  await scheduler.close();
  expect([existsSync(own), readdirSync(outside)]).toEqual([false, ['large']]);
});

test('a run that cannot be prepared or started fails alone', async () => {
  const { run } = await schedulerWith(1);
  const outcomes = await Promise.all([
    outcomeOf(run(job('nothing'), { onStart: () => JSON.parse('{') })),
    outcomeOf(run(probeJob(folder, [], {}, { command: [join(folder, 'absent')] }))),
    run(job('nothing')).then(said),
  ]);
  expect(outcomes).toEqual([expect.stringContaining('JSON'), expect.stringContaining('no such file'), 'done']);
});

test("after a request that could not be sent, a run does not get the previous run's grants", async () => {
  const { run } = await schedulerWith(1);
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
