/** An honest program prints in the sandbox what it prints in a shell. */
import { join } from 'node:path';
import { execa } from 'execa';
import { afterEach, expect, test, vi } from 'vitest';
import { type Files, folderWith } from '../../support/files.js';
import { needs } from '../../support/grundy.js';
import { C, CPP, GO, PASCAL, RUST } from './compiled-habits.js';
import { judgedAt } from './judged-on.js';
import { CSHARP, JAVA, JAVASCRIPT, KOTLIN, PYPY, PYTHON, TYPESCRIPT } from './runtime-habits.js';

const INPUT = 'привет 20 22\n';
const PROGRAMS = {
  c: C,
  cpp: CPP,
  python: PYTHON,
  pypy: PYPY,
  java: JAVA,
  kotlin: KOTLIN,
  csharp: CSHARP,
  pascal: PASCAL,
  rust: RUST,
  go: GO,
  javascript: JAVASCRIPT,
  typescript: TYPESCRIPT,
};

afterEach(() => vi.unstubAllEnvs());

test.for(Object.entries(PROGRAMS))('%s', async ([language, { file, build, run, habits, source }], context) => {
  await needs(context, language);
  const cwd = folderWith({ [file]: source(Object.values(habits)) });
  const shell = execa({ cwd, shell: 'bash', env: { LC_ALL: 'C.UTF-8' }, stripFinalNewline: false });
  if (build) await shell(build);

  const names = Object.keys(habits);
  const tests: Files = {};
  for (const [at, name] of names.entries()) {
    const input = `${String(at).padStart(2, '0')}\n${INPUT}`;
    // Node gives a child sockets, on which /dev/stdout can't be opened; cat puts real pipes in their place.
    const { stdout } = await shell({ input })(`set -o pipefail; ulimit -s 262144; cat | (${run}) 2> >(cat >&2) | cat`);
    expect(stdout, name).not.toBe('');
    Object.assign(tests, { [`${at}.in`]: input, [`${at}.out`]: stdout });
  }

  // With namespaces a run's root is made of mounts; without them the supervisor answers for each path.
  for (const namespaces of ['1', '0']) {
    vi.stubEnv('GRUNDY_NAMESPACES', namespaces);
    const result = await judgedAt(join(cwd, file), { language, all: true, memoryLimit: 256 }, tests);
    expect(result.tests, result.message).toHaveLength(names.length);
    const differences = result.tests
      .filter(({ verdict }) => verdict !== 'AC')
      .map(({ name, message, stderr = '' }) => `${names[Number(name)]}: ${message} ${stderr}`);
    expect.soft(differences, `GRUNDY_NAMESPACES=${namespaces}`).toEqual([]);
  }
});
