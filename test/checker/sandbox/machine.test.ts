/** The calling shell's settings, a container and signals from outside must not change a verdict. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { execa } from 'execa';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { fileWith, folderWith } from '../../support/files.js';
import { COMMAND, judged, needs, skipBecause } from '../../support/grundy.js';
import { data, icpcPackage, NEW } from '../../support/packages.js';
import { processesNaming } from '../../support/probe.js';
import { cProgram, cSource } from '../../support/programs.js';
import { judgedUnder } from './judged-under.js';

const PRINT_42 = folderWith({ '1.in': '\n', '1.out': '42\n' });
const spin = (ms: number) => `long clock(void); while (clock() < ${ms}000);`;

describe("under the shell's ulimit", () => {
  const DEEP = fileWith(
    'deep.c',
    `int depth(int n) { volatile int frame[8] = {n}; return n ? depth(n - 1) + frame[1] : 42; }\n${cSource('printf("%d", depth(1000000));')}`,
  );
  const limited = (flags: string) => ['bash', '-c', `ulimit ${flags} && exec "$@"`, 'bash'];
  /** Only a process with this capability can raise a hard limit. */
  const withoutCapability = process.getuid!() === 0 ? ['setpriv', '--bounding-set=-sys_resource'] : [];

  test('deep recursion is AC under a soft limit on the stack', async () => {
    expect(await judgedUnder(limited('-S -s 8192'), PRINT_42, DEEP)).toMatchObject({ verdict: 'AC' });
  });

  test('it is AC under a hard limit exactly if that can be raised', async () => {
    const { failed } = await execa('bash', ['-c', 'ulimit -s 8192 && ulimit -s unlimited'], { reject: false });
    expect(await judgedUnder(limited('-s 8192'), PRINT_42, DEEP)).toMatchObject({ verdict: failed ? 'JE' : 'AC' });
  });

  test('a stack limit that cannot be raised gives a JE that names it, if it may have crashed the program', async () => {
    const prefix = [...withoutCapability, ...limited('-s 8192')];
    expect(await judgedUnder(prefix, PRINT_42, DEEP)).toMatchObject({
      verdict: 'JE',
      message: expect.stringMatching(/stack limit.*ulimit -H -s/),
    });
    expect(await judgedUnder(prefix, PRINT_42, cProgram('puts("42");'))).toMatchObject({ verdict: 'AC' });
    expect(await judgedUnder(prefix, PRINT_42, cProgram('return 1;'))).toMatchObject({ verdict: 'RTE' });
  });

  test('a CPU time limit that cannot be raised gives a JE that names it', async () => {
    const prefix = [...withoutCapability, ...limited('-t 50')];
    expect(await judgedUnder(prefix, PRINT_42, cProgram('puts("42");'), '--time-limit', '60')).toMatchObject({
      verdict: 'JE',
      message: expect.stringContaining('ulimit -H -t'),
    });
  });
});

describe("where a container holds seccomp's one listener", () => {
  const source = `#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>
int main(int count, char **words) {
  struct sock_fprog filter = {1, &(struct sock_filter)BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  if (syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER, &filter) < 0) return 99;
  if (fork() == 0) execvp(words[1], words + 1);
  int status;
  wait(&status);
  return WEXITSTATUS(status);
}`;
  const container = join(folderWith(), 'container');
  beforeAll(() => execa('gcc', [fileWith('container.c', source), '-o', container]));

  test('a program is judged, and sees no test', async (context) => {
    if ((await execa('unshare', ['-Urm', 'true'], { reject: false })).failed)
      skipBecause(context, 'there are no namespaces');
    const program = cProgram(`printf("%d", access("${PRINT_42}/1.out", F_OK) < 0 ? 42 : 0);`);
    expect(await judgedUnder([container], PRINT_42, program)).toMatchObject({ verdict: 'AC' });
  });

  test('without namespaces Grundy refuses, and says why', async () => {
    const args = [process.execPath, COMMAND, 'judge', PRINT_42, cProgram('puts("42");')];
    const { failed, all } = await execa(container, args, {
      env: { GRUNDY_NAMESPACES: '0' },
      reject: false,
      all: true,
    });
    expect(failed).toBe(true);
    expect(all).toContain('neither namespaces nor a seccomp listener');
  });
});

test('a run is not charged for a stall of its supervisor', async () => {
  const marker = folderWith({});
  const problem = icpcPackage(NEW, data({ 'secret/1': 42 }), { 'data/secret/1.yaml': `args: ["${marker}"]` });
  const result = judged(problem, cProgram(`${spin(400)} puts("42");`), { timeLimit: 0.5 });
  const [id] = await vi.waitUntil(() => processesNaming(marker).length > 0 && processesNaming(marker), 120_000);
  const supervisor = Number(/PPid:\s+(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))![1]);
  process.kill(supervisor, 'SIGSTOP');
  await setTimeout(2300);
  process.kill(supervisor, 'SIGCONT');
  expect(await result).toMatchObject({ verdict: 'AC' });
});

test.for(['SIGTERM', 'SIGKILL'])('a run that is ended by a %s from outside is retried', async (signal) => {
  const marker = folderWith({});
  const problem = icpcPackage(NEW, data({ 'secret/1': 42 }), { 'data/secret/1.yaml': `args: ["${marker}"]` });
  const result = judged(problem, cProgram(`${spin(600)} puts("42");`));
  const [id] = await vi.waitUntil(() => processesNaming(marker).length > 0 && processesNaming(marker), 120_000);
  process.kill(id, signal);
  expect(await result).toMatchObject({ verdict: 'AC' });
});

test.for(['1', '0'])(
  'a program may copy files and use SQLite where it may write, with namespaces=%s',
  async (on, context) => {
    await needs(context, 'python');
    if ((await execa('python3', ['-c', 'import sqlite3'], { reject: false })).failed)
      skipBecause(context, 'Python has no sqlite3');
    const source = `import shutil, sqlite3, tempfile
open('a', 'w').write('40')
shutil.copy('a', 'b')
shutil.copy2('b', 'c')
with sqlite3.connect('db') as db, tempfile.TemporaryFile('w+') as spare:
    db.execute('create table t (n)')
    db.execute('insert into t values (?)', [int(open('c').read())])
    db.commit()
    print(db.execute('select n + 2 from t').fetchone()[0])`;
    const problem = icpcPackage(`${NEW}allow_file_writing: true\n`, data({ 'secret/1': 42 }));
    const result = await judgedUnder(['env', `GRUNDY_NAMESPACES=${on}`], problem, fileWith('a.py', source));
    expect(result).toMatchObject({ verdict: 'AC' });
  },
);

test.for([
  [400_000, 'AC'],
  [600_000, 'OLE'],
])('%i bytes each in a file and on stdout, under an output limit of 1 MiB, are %s', async ([bytes, verdict]) => {
  const spec = 'problem_format_version: 2025-09\nlimits: {time_limit: 5, output: 1}\nallow_file_writing: true\n';
  const program = cProgram(`fprintf(fopen("a", "w"), "%${bytes}d", 0); printf("%${bytes}d", 42);`);
  expect(await judged(icpcPackage(spec, data({ 'secret/1': 42 })), program)).toMatchObject({ verdict });
});
