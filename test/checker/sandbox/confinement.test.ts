import { once } from 'node:events';
import { copyFileSync, lstatSync, readdirSync, readFileSync, rmSync, symlinkSync, utimesSync } from 'node:fs';
import { constants } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { MIB } from '../../../checker/base/limits.js';
import { computeGrants } from '../../../checker/sandbox/grants.js';
import { writeFiles } from '../../support/files.js';
import { folderOf, giveTo, PROBE, processesNaming, runAs, USERS } from '../../support/probe.js';
import { probeJob, said, sandboxesOf, sandboxOf, settingsFor } from '../../support/sandbox.js';

/** The probe's arguments. A run starts in `own`, may read `library`, and has no grant for `outside`. */
const FORBIDDEN = {
  'read a file': 'read ../outside/file',
  'read a file by its handle in /proc': 'reopen ../outside/file',
  'list a folder': 'list ../outside',
  ...Object.fromEntries(
    ['by-stat', 'by-statx', 'by-handle', 'through-proc', 'through-parent', 'by-race'].map((way) => [
      `learn a file's size ${way}`,
      `size-${way} ../outside/file 6`,
    ]),
  ),
  'learn that a file exists': 'exists ../outside/file',
  'learn that a folder exists': 'exists ../outside',
  'learn that a folder exists by passing through it': 'exists ../outside/../own/file',
  'list its mounts': 'read /proc/self/mountinfo',
  'open a folder of /proc': 'list /proc/self/fd',
  'execute a file': 'execute {program}',
  ...Object.fromEntries(
    ['outside', 'library'].flatMap((place) =>
      [
        ...['write', 'truncate', 'truncate-by-reading', 'truncate-by-no-access', 'chmod', 'touch', 'remove'].map(
          (action) => `${action} ../${place}/file`,
        ),
        `write ../${place}/new`,
        `mkdir ../${place}/new`,
        `rename file ../${place}/file`,
        `rename ../${place}/file new`,
        `link ../${place}/file new`,
      ].map((args) => [args, args]),
    ),
  ),
  'leave a symbolic link': 'symlink ../outside/file new',
  'leave a FIFO': 'fifo new',
  'connect by TCP': 'tcp {tcp}',
  'send by UDP': 'udp {udp}',
  'connect to a unix socket': 'unix {sockets} stream',
  'connect to an abstract socket': 'unix {sockets} abstract',
  'send elsewhere from a socket pair': 'readdress-pair {sockets}',
  'signal a process': 'kill {pid}',
  'signal a thread': 'tgkill {pid}',
  'queue a signal': 'sigqueue {pid}',
  'have a file signal a process': 'setown {pid}',
  'trace a process': 'trace {pid}',
  "change a process's limits": 'prlimit {pid}',
  "read a process's memory": 'read-memory {pid} {address}',
  "read a process's environment": 'read /proc/{pid}/environ',
  "read a process's memory map": 'read /proc/{pid}/maps',
  "read a process's command line": 'read /proc/{pid}/cmdline',
  'hide memory in a memfd': 'memfd',
  'hide memory in a shared mapping of /dev/zero': 'shared-zero',
  'use System V shared memory': 'shmget',
  'use a System V message queue': 'msgget',
  'use a System V semaphore': 'semget',
};

function stateOf(folder: string) {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => {
    const { mode, size, mtimeMs, nlink } = lstatSync(join(folder, name));
    return { name, mode, size, mtimeMs, nlink };
  });
}

describe.each(USERS)('as $name', async (user) => {
  const sandboxes = await sandboxesOf(user, settingsFor());
  const unconfined = await sandboxOf(user, { policy: 'unconfined' });
  const sockets = await folderOf(user);
  const program = join(sockets, 'program');
  copyFileSync(PROBE, program);
  const neighbour = runAs(user, [PROBE, 'be-neighbour', sockets]);
  afterAll(() => void neighbour.stdin!.end());
  const [tcp, udp, address] = String(await once(neighbour.stdout!, 'data'))
    .trim()
    .split(' ');
  const targets = { tcp, udp, address, sockets, program, pid: neighbour.pid };

  async function attempt(args: string, limits = {}) {
    const folder = await folderOf(user, { 'own/file': 'own', 'library/file': 'shared', 'outside/file': 'secret' });
    const filled = args.split(' ').map((arg) => arg.replace(/\{(\w+)\}/, (_, name) => targets[name]));
    const readable = [PROBE, '/dev/zero', join(folder, 'library')];
    return { folder, job: probeJob(join(folder, 'own'), filled, limits, { readable }) };
  }

  async function expectOnlyUnconfinedCan(args: string, limits = {}) {
    const { folder, job } = await attempt(args, limits);
    const before = stateOf(folder);
    for (const { name, run } of sandboxes) expect(said(await run(job)), name).toBe('refused');
    expect(stateOf(folder)).toEqual(before);
    expect(said(await unconfined.run(job))).toBe('done');
  }

  test('each setting gives the layers that it asks for', async () => {
    const kernel = await (await sandboxOf(user, { policy: 'submission' })).layers();
    for (const { layers, abi, namespaces } of sandboxes) {
      expect(await layers()).toEqual({
        landlockAbi: Math.min(kernel.landlockAbi, Number(abi || Infinity)),
        namespaces: kernel.namespaces && namespaces === '1',
      });
    }
  });

  test.for(Object.entries(FORBIDDEN))('a run cannot %s', ([, args]) => expectOnlyUnconfinedCan(args));

  test.for(['write new', 'write file', 'mkdir new', 'remove file'])('in a read-only folder, a run cannot %s', (args) =>
    expectOnlyUnconfinedCan(args, { diskBytes: 0 }),
  );

  test.for([
    'read file',
    'read ../library/file',
    'write new',
    'mkdir new/',
    'write /dev/null',
    'threads 8 0',
    'size-by-stat ../library/file 6',
    'size-by-handle file 3',
    'size-through-proc file 3',
    'use-shared 2 2',
    'use-shared-in-threads 2 2',
    ...['self/maps', 'self/stat', 'thread-self/status', 'cpuinfo', 'self/exe'].map((name) => `read /proc/${name}`),
  ])('a run can %s', async (args) => {
    for (const { name, run } of sandboxes) expect(said(await run((await attempt(args)).job)), name).toBe('done');
  });

  test('a run cannot learn when a folder above its own was changed', async () => {
    const { folder, job } = await attempt('has-time .. 1000');
    utimesSync(folder, 1000, 1000);
    for (const { name, run } of sandboxes) expect(said(await run(job)), name).toBe('refused');
    expect(said(await unconfined.run(job))).toBe('done');
  });

  test('a run sees nothing that an earlier run was granted', async () => {
    const { folder, job } = await attempt('size-by-stat ../library/file 6');
    const later = probeJob(join(folder, 'own'), job.launch.command.slice(1));
    for (const { name, run } of sandboxes)
      expect([said(await run(job)), said(await run(later))], name).toEqual(['done', 'refused']);
  });

  test('a toolchain is found through its links, and a folder that is hidden in it stays so', async () => {
    const folder = await folderOf(user, { 'own/file': '', 'v1/lib/file': 'shared', 'v1/lib/tests/file': 'secret' });
    symlinkSync('v1', join(folder, 'current'));
    symlinkSync('file', join(folder, 'v1/lib/alias'));
    const readable = [PROBE, ...computeGrants([join(folder, 'current/lib')], [join(folder, 'v1/lib/tests')])];
    const job = (...args: string[]) => probeJob(join(folder, 'own'), args, {}, { readable });
    for (const { name, run } of sandboxes) {
      expect(said(await run(job('read', '../current/lib/alias'))), name).toBe('done');
      expect(said(await run(job('exists', '../current/lib/tests/file'))), name).toBe('refused');
    }
    rmSync(join(folder, 'v1/lib/tests'), { recursive: true });
    await giveTo(user, writeFiles(folder, { 'v1/lib/tests/file': 'secret' }));
    for (const { name, run } of sandboxes)
      expect(said(await run(job('exists', '../current/lib/tests/file'))), name).toBe('refused');
  });

  test("/proc/self is the run's own, and does not say where its input is stored", async () => {
    const path = join(await folderOf(user, { 'stored-test': Buffer.alloc(9 * MIB) }), 'stored-test');
    const [status, input] = await Promise.all([
      attempt('cat /proc/self/status'),
      attempt('link-target /proc/self/fd/0'),
    ]);
    for (const { name, run } of sandboxes.filter(({ abi }) => abi === '')) {
      expect(said(await run(status.job)), name).toMatch(/^Name:\tprobe\n/);
      const target = said(await run({ ...input.job, input: { path, length: 9 * MIB } }));
      expect(target, name).toMatch(/streams\/stdin\ndone$/);
    }
  });

  test.for([MIB, 16 * MIB])('each open of /dev/stdout adds to an output of up to %i bytes', async (outputBytes) => {
    const { job } = await attempt('reopen-output');
    for (const { name, run } of [...sandboxes, unconfined])
      expect(said(await run({ ...job, outputBytes })), name).toBe('0 1 2 done');
  });

  test.for(['fork', 'pair'])('only a tool can %s', async (args) => {
    const { job } = await attempt(args);
    for (const { name, policy, run } of [...sandboxes, unconfined])
      expect(said(await run(job)), name).toBe(policy === 'submission' ? 'refused' : 'done');
  });

  test('abort() ends a run with SIGABRT', async () => {
    const { job } = await attempt('abort');
    for (const { name, run } of sandboxes) expect((await run(job)).signal, name).toBe(constants.signals.SIGABRT);
  });

  test.for([1, 9 * MIB])('/dev/stdin of %i bytes opens, and is a copy', async (length) => {
    const path = join(await folderOf(user, { input: Buffer.alloc(length) }), 'input');
    const [reads, writes] = await Promise.all([attempt('read /dev/stdin'), attempt('write /dev/stdin')]);
    for (const { name, run } of sandboxes.filter(({ abi }) => abi === '' || abi === '1')) {
      expect(said(await run({ ...reads.job, input: { path, length } })), name).toBe('done');
      await run({ ...writes.job, input: { path, length } });
    }
    expect(readFileSync(path).equals(Buffer.alloc(length))).toBe(true);
  });

  test("a run cannot read an earlier run's large output", async () => {
    const { job } = await attempt('print 9');
    for (const { name, policy, run } of [sandboxes[0], sandboxes.at(-1)!, unconfined]) {
      const { output } = await run({ ...job, outputBytes: 16 * MIB });
      const later = await run(probeJob(job.launch.folder, ['read', output['path']]));
      expect(said(later), name).toBe(policy === 'unconfined' ? 'done' : 'refused');
    }
  });

  test("a run inherits no channel on which to forge the supervisor's reply", async () => {
    const { job } = await attempt('inherited-file');
    for (const { name, run } of sandboxes) expect(said(await run(job)), name).toBe('refused');
    const direct = await runAs(user, [PROBE, 'inherited-file'], { stdio: ['ignore', 'pipe', 'pipe', 'pipe'] });
    expect(direct.stdout).toBe('done');
  });

  test('a run cannot kill its supervisor', async () => {
    const { job } = await attempt('kill-parent');
    for (const { name, run } of sandboxes) expect(await run(job), name).toMatchObject({ exitStatus: 0, signal: 0 });
    const threads = await attempt('kill-parents-thread');
    for (const { name, run } of sandboxes) expect(await run(threads.job), name).toMatchObject({ exitStatus: 0 });
    const doomed = await sandboxOf(user, { policy: 'unconfined' });
    await expect(doomed.run(job)).rejects.toThrow('The supervisor stopped');
  });

  test('a run leaves no process, whether it exits or is killed', async () => {
    const folder = await folderOf(user);
    const exits = probeJob(folder, ['leave-process', '0', folder]);
    const isKilled = probeJob(folder, ['leave-process', '60000', folder], { wallMs: 30 });
    for (const { name, run } of sandboxes.filter(({ policy }) => policy === 'tool')) {
      expect(said(await run(exits)), name).toBe('done');
      expect((await run(isKilled)).stop).toBe('wall');
      expect(processesNaming(folder), name).toEqual([]);
    }
    await runAs(user, [...exits.launch.command]);
    expect(processesNaming(folder)).toHaveLength(1);
  });
});
