import { execa } from 'execa';
import { expect, test } from 'vitest';
import { fileWith } from '../../support/files.js';
import { COMMAND, grundy } from '../../support/grundy.js';

const CONFIG = `languages:
  crashes: { extensions: a, run: 'sh {source}', self_test: 'echo no such library >&2; exit 7' }
  mumbles: { extensions: b, run: 'sh {source}', self_test: echo what }
  untried: { extensions: d, run: 'sh {source}' }
`;

test('doctor runs a program in each language, and fails if an installed one does not work', async () => {
  const words = ['doctor', '--config', fileWith('config.yaml', CONFIG)];
  const { stdout, exitCode } = await grundy(words);
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/no +crashes +crashes does not work: its self-test exited with status 7\n +no such library\n/);
  expect(stdout).toMatch(/no +mumbles .*printed "what", not "ok"\n +yes +untried .*no self_test was run/);

  const healthy = await grundy(['doctor', '--json']);
  const found = JSON.parse(healthy.stdout).languages.filter((language) => 'programs' in language);
  expect(found.map(({ id }) => id)).toEqual(expect.arrayContaining(['c', 'javascript', 'typescript']));
  expect([healthy.exitCode, found.filter(({ selfTest }) => selfTest !== 'passed')]).toEqual([0, []]);
});

test('doctor names a stack limit that cannot be raised', async () => {
  // Root may raise a hard limit, unless it gives up this capability.
  const unprivileged = process.getuid?.() === 0 ? 'setpriv --bounding-set=-sys_resource' : '';
  const script = `ulimit -s 8192; exec ${unprivileged} "$@" doctor --quick`;
  const { stdout } = await execa('sh', ['-c', script, 'sh', process.execPath, COMMAND], { reject: false });
  expect(stdout).toMatch(/no +stack +limited to 8192 KiB.*ulimit/);
});
