import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { contentToString } from '../../../checker/base/content.js';
import { toRunLimits } from '../../../checker/run/run-limits.js';
import { DEFAULT_LIMITS } from '../../../checker/problem/limits.js';
import { build } from '../../../checker/program/build.js';
import { createLaunch } from '../../../checker/program/launch.js';
import { resolveSourceFile } from '../../../checker/program/source-file.js';
import { ForkingQueue } from '../../../checker/program/python-forks.js';
import { Workspace } from '../../../checker/program/workspace.js';
import { fileWith, folderWith } from '../../support/files.js';
import { processesNaming } from '../../support/probe.js';

const workspaces = [];
afterEach(async () => {
  vi.unstubAllEnvs();
  await Promise.all(workspaces.splice(0).map((workspace) => workspace.close()));
});

async function forking(source, siblings = {}, limits = { ...DEFAULT_LIMITS, timeSeconds: 10 }) {
  const workspace = await Workspace.open({ jobs: 1 });
  workspaces.push(workspace);
  const folder = folderWith({ 'main.py': source, ...siblings });
  const file = resolveSourceFile(join(folder, 'main.py'), workspace.languages);
  const program = await build(workspace, file, { mayImport: () => true, limits });
  const launch = createLaunch(program, toRunLimits(limits), workspace.hidden);
  const ordinary = workspace.createQueue('submission');
  const ordinaryRuns = vi.spyOn(ordinary, 'run');
  const forks = await ForkingQueue.open(workspace, launch, ordinary);
  const on =
    (runs) =>
    async (input = '', words = []) => {
      const withWords = { ...launch, command: [...launch.command, ...words] };
      const run = await runs.run({ launch: withWords, input: Buffer.from(input), outputBytes: 1000 });
      return { stop: run.stop, said: contentToString(run.output).trim() };
    };
  return { launch, forks, ordinaryRuns, fork: on(forks), start: on(ordinary) };
}

test.for([
  ['input()', 'print(input(), input())'],
  ['open(0)', 'print(open(0).read().split())'],
  ['/dev/stdin', 'print(open("/dev/stdin").read().split())'],
  ['one read of the whole size', 'import os; print(os.read(0, os.fstat(0).st_size))'],
  ['a thread', 'import threading; threading.Thread(target=lambda: print(input())).start()'],
  ['a buffer that is flushed at exit', 'import atexit; atexit.register(print, input())'],
  ['its own name', 'import sys; print(__name__, __file__, sys.argv, sys.path, hash(input()))'],
])('a fork prints what an ordinary run does, with %s', async ([, source]) => {
  const { fork, start, ordinaryRuns } = await forking(source);
  const forked = [await fork('1 2\n3\n'), await fork('4\n5\n')];
  expect(ordinaryRuns).not.toHaveBeenCalled();
  expect(forked).toEqual([await start('1 2\n3\n'), await start('4\n5\n')]);
});

test('each fork has its own arguments, random numbers and memory', async () => {
  const source = 'import sys, random; print(sys.argv[1], hasattr(sys, "note"), random.getrandbits(64)); sys.note = 1';
  const { fork, ordinaryRuns } = await forking(source);
  const [first, second] = [await fork('', ['7']), await fork('', ['8'])].map(({ said }) => said.split(' '));
  expect([first.slice(0, 2).join(), second.slice(0, 2).join()]).toEqual(['7,False', '8,False']);
  expect(first[2]).not.toBe(second[2]);
  expect(ordinaryRuns).not.toHaveBeenCalled();
});

test("the template loads none of the program's modules", async () => {
  const module = 'import os\ntry: os.close(3); print("in the template")\nexcept OSError: print("in a fork")\n';
  const { fork, ordinaryRuns } = await forking('import ctypes', { 'ctypes.py': module });
  expect((await fork()).said).toBe('in a fork');
  expect(ordinaryRuns).not.toHaveBeenCalled();
});

test.for(['1000', '1'])('a fork is confined, and its template is out of reach, at Landlock ABI %s', async (abi) => {
  vi.stubEnv('GRUNDY_NAMESPACES', '0');
  vi.stubEnv('GRUNDY_LANDLOCK_ABI', abi);
  const secret = fileWith('secret', 'x');
  const { launch, fork, ordinaryRuns } = await forking(`
import ctypes, os, socket
template, clone = map(int, input().split())
def sibling():
    forked = ctypes.CDLL(None).syscall(*map(ctypes.c_long, (clone, 0x8011, 0, 0, 0, 0)))
    if forked < 0: raise OSError
    return forked
attempts = {
    'nothing': lambda: 0,
    'fork': lambda: os.fork() or os._exit(0),
    'fork as the template does': lambda: sibling() or os._exit(0),
    'leave its group': lambda: os.setpgid(0, 0),
    'answer the supervisor': lambda: os.fstat(3),
    'signal': lambda: os.kill(template, 0),
    'read memory': lambda: open(f'/proc/{template}/mem', 'rb'),
    'read': lambda: open(${JSON.stringify(secret)}),
    'write': lambda: open('note', 'w'),
    'socket': lambda: socket.socket(),
}
for name, attempt in attempts.items() if template else []:
    try: attempt(); print(name)
    except OSError: pass
`);
  await fork('0 0');
  const templates = processesNaming(launch.folder);
  expect(templates).toHaveLength(1);
  expect((await fork(`${templates[0]} ${process.arch === 'x64' ? 56 : 220}`)).said).toBe('nothing');
  expect(ordinaryRuns).not.toHaveBeenCalled();
});

test.for([
  ['cpu', 'while True: pass'],
  ['memory', 'kept = [bytearray(b"x") * 2**20 for _ in range(400)]\n    while True: pass'],
])('a fork that passes its %s limit is run again in the ordinary way, and later forks work', async ([stop, work]) => {
  const limits = { ...DEFAULT_LIMITS, timeSeconds: stop === 'cpu' ? 0.4 : 5, memoryMib: 64 };
  const { fork, ordinaryRuns } = await forking(`if input() == "bad":\n    ${work}\nprint("ok")`, {}, limits);
  expect([stop, 'wall']).toContain((await fork('bad')).stop);
  expect((await fork('good')).said).toBe('ok');
  expect(ordinaryRuns).toHaveBeenCalledOnce();
});

test('closing ends the template', async () => {
  const { launch, fork, forks } = await forking('print("to be closed")');
  await fork();
  expect(processesNaming(launch.folder)).toHaveLength(1);
  forks.close();
  await expect.poll(() => processesNaming(launch.folder), { timeout: 30_000 }).toEqual([]);
});
