import { expect, test } from 'vitest';
import { fileWith } from '../../support/files.js';
import { grundy } from '../../support/grundy.js';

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
