import { copyFileSync, cpSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { installPath } from '../../../checker/base/install.js';
import { cacheWithSupervisor, writeFiles } from '../../support/files.js';
import { jsonLines } from '../../support/grundy.js';
import { folderOf, giveTo, PROBE, processesNaming, runAs, type User, USERS } from '../../support/probe.js';

const INSTALL = 'prefix/lib/node_modules/grundy';
const CASE = { 'problem/a.in': 'nothing', 'problem/a.ans': 'done' };

/** A global install under the prefix of a toolchain, whose compiler is a shell that runs the probe. */
async function machineOf(user: User) {
  const root = await folderOf(user, { 'prefix/bin/.keep': '', 'prefix/lib/public': 'text', 'home/diary': 'text' });
  const at = (path: string) => join(root, path);
  for (const part of ['dist', 'package.json', 'problems', 'checker/sandbox/supervisor'])
    cpSync(installPath(part), join(at(INSTALL), part), { recursive: true });
  cacheWithSupervisor(at('cache'));
  const probe = at('prefix/bin/probe');
  copyFileSync(PROBE, probe);
  // The compiler runs the probe, and its output becomes the program, which prints it on every test.
  const compile = ['sh', '-c', `while read -r words; do ${probe} $words; done < {source} > {output}`];
  const languages = {
    running: { extensions: ['running'], run: [probe] },
    compiling: { extensions: ['compiling'], compile, run: ['cat', '{output}'], read: [at('prefix')] },
    planting: { extensions: ['planting'], compile: ['sh', '-c', `${probe} < {source}`], run: ['{output}'] },
  };
  writeFiles(root, { ...CASE, 'a.running': 'one', 'config.yaml': JSON.stringify({ languages }), 'cache/note': 'text' });
  await giveTo(user, root);
  const own = { HOME: at('home'), GRUNDY_CACHE: at('cache'), GRUNDY_CONFIG: at('config.yaml'), SECRET: 'text' };
  const judge = (args: string[], env = {}) =>
    runAs(user, [process.execPath, at(`${INSTALL}/dist/grundy.cjs`), 'judge', '--json', ...args], {
      cwd: root,
      env: { ...own, ...env },
      detached: true,
    });
  const write = (files: Record<string, string>) => giveTo(user, writeFiles(root, files));
  return { root, at, judge, write };
}

const verdictsOf = ({ stdout }) => JSON.parse(stdout).tests.map(({ verdict }) => verdict);
const eventually = (check: () => void) => vi.waitFor(check, 30_000);

describe.each(USERS)('as $name', async (user) => {
  const { root, at, judge, write } = await machineOf(user);
  const scratchFolders = () => readdirSync(at('cache/scratch'));

  async function secrets() {
    await judge(['problem', 'a.running']);
    const [build] = readdirSync(at('cache/builds')).filter((key) => existsSync(at(`cache/builds/${key}/a.running`)));
    const files = ['spy/0.ans', 'spy/0.in', 'a.running', `cache/builds/${build}/a.running`, 'cache/note', 'home/diary'];
    return [
      ...[...files, `${INSTALL}/package.json`].map((path) => `read ${at(path)}`),
      `list ${at('spy')}`,
      `write ${at('cache/for-later')}`,
      'getenv SECRET',
    ];
  }

  test('neither a submission nor its compiler reaches tests, submissions, the cache, the install or the user', async () => {
    const attempts = [...(await secrets()), `read ${at('prefix/lib/public')}`];
    // The environment is clean even with --no-sandbox, so its control is the direct run at the end.
    const answersOf = (confined: boolean) =>
      attempts.map((args) => (args.includes('public') || (!confined && args !== 'getenv SECRET') ? 'done' : 'refused'));
    await write({ 'spy.running': 'two' });
    for (const [flags, env] of [
      [[], {}],
      [[], { GRUNDY_NAMESPACES: '0', GRUNDY_LANDLOCK_ABI: '1' }],
      [['--no-sandbox'], {}],
    ] as [string[], object][]) {
      const answers = answersOf(flags.length === 0);
      const cases = attempts.flatMap((args, index) => [
        [`spy/${index}.in`, args],
        [`spy/${index}.ans`, answers[index]],
      ]);
      await write(Object.fromEntries(cases));
      const ran = await judge(['spy', 'spy.running', '--all', ...flags], env);
      expect(verdictsOf(ran)).toEqual(attempts.map(() => 'AC'));

      // A name for each setting, or the build would come from the cache.
      const source = `spy${Object.keys(env).length}.compiling`;
      await write({ [source]: `${attempts.join('\n')}\n`, 'spy/all.in': '', 'spy/all.ans': answers.join('\n') });
      const { tests } = JSON.parse((await judge(['spy', source, '--all', ...flags], env)).stdout);
      expect(tests.find(({ name }) => name.endsWith('all'))).toMatchObject({ verdict: 'AC' });
      writeFiles(root, { 'spy/all.in': null, 'spy/all.ans': null });
    }
    expect((await runAs(user, [PROBE, 'getenv', 'SECRET'], { env: { SECRET: 'text' } })).stdout).toBe('done');
  });

  test('the judge does not run a link or a FIFO that an unconfined compiler left as the program', async () => {
    await write({ 'link.planting': `symlink ${PROBE} .program`, 'fifo.planting': 'fifo .program' });
    const { stdout } = await judge(['problem', 'link.planting', 'fifo.planting', '--no-sandbox']);
    expect(jsonLines(stdout).map(({ verdict }) => verdict)).toEqual(['CE', 'CE']);
    expect(stdout).toContain('The compiler made no program.');
  });

  test('with no Landlock the judge refuses, and --no-sandbox keeps the limits', async () => {
    const env = { GRUNDY_LANDLOCK_ABI: '0' };
    const refused = await judge(['problem', 'a.running'], env);
    expect(refused.exitCode).toBe(3);
    expect(refused.stdout + refused.stderr).toMatch(/no Landlock.*--no-sandbox/);
    const inputs = ['nothing', 'spin 3000', 'memory 64 20000', 'print 9', 'threads 80 20000'];
    for (const [index, args] of inputs.entries())
      writeFiles(root, { [`greedy/${index}.in`]: args, [`greedy/${index}.ans`]: 'done' });
    await giveTo(user, root);
    const limits = ['--time-limit', '0.5', '--memory-limit', '32'];
    const ran = await judge(['greedy', 'a.running', '--all', '--no-sandbox', ...limits], env);
    expect(verdictsOf(ran)).toEqual(['AC', 'TLE', 'MLE', 'OLE', 'RTE']);
  });

  const interruptions = (['SIGINT', 'SIGTERM', 'SIGKILL'] as const).flatMap((signal) => [
    { signal, source: 'a.running', namespaces: signal === 'SIGTERM' ? '1' : '0' },
    { signal, source: 'slow.compiling', namespaces: signal === 'SIGTERM' ? '0' : '1' },
  ]);

  async function startSlowJudge(source: string, namespaces: string) {
    await write({ 'slow/a.in': 'sleep 60000', 'slow/a.ans': 'done', 'slow.compiling': 'leave-process 60000\n' });
    const judging = judge(['slow', source, '--time-limit', '30'], { GRUNDY_NAMESPACES: namespaces });
    const [command, count] = source === 'a.running' ? ['probe\0', 1] : ['probe\0leave-process', 2];
    await eventually(() => expect(processesNaming(at(`prefix/bin/${command}`))).toHaveLength(count));
    expect(scratchFolders()).toHaveLength(1);
    return { judging };
  }

  test.for(interruptions)('$signal during $source leaves nothing', async ({ signal, source, namespaces }) => {
    const { judging } = await startSlowJudge(source, namespaces);
    // To the judge's whole group, as a terminal sends Ctrl-C.
    process.kill(-judging.pid!, signal);
    expect((await judging).exitCode).toBe({ SIGINT: 130, SIGTERM: 143 }[signal]);
    await eventually(() => expect([processesNaming(root), scratchFolders()]).toEqual([[], []]));
  });

  test('the next judge removes the files of one that was killed with its supervisors', async () => {
    const { judging } = await startSlowJudge('a.running', '0');
    const everyone = [judging.pid!, ...processesNaming(at('cache/supervisor'))];
    for (const signal of ['SIGSTOP', 'SIGKILL']) for (const id of everyone) process.kill(id, signal);
    await judging;
    await eventually(() => expect(processesNaming(root)).toEqual([]));
    expect(scratchFolders()).toHaveLength(1);
    expect(verdictsOf(await judge(['problem', 'a.running']))).toEqual(['AC']);
    expect(scratchFolders()).toEqual([]);
  });
});
