import { join } from 'node:path';
import { expect, test } from 'vitest';
import { type Files, fileWith, folderWith } from '../../../support/files.js';
import { grundy, judged, needs } from '../../../support/grundy.js';
import { data, verified } from '../../../support/packages.js';
import { cProgram, cSource, echo } from '../../../support/programs.js';
import { AWARDS, checker, HEADER, printing, RELAY, SAME, validator } from '../../../support/testlib.js';

const SPEC = { 'problem.yaml': 'grundy: 1\nlimits: {time_limit: 5}' };
const own = (...files: Files[]) => folderWith(Object.assign({ ...SPEC, 'testlib.h': HEADER }, ...files));
const solution = (expression: string) => fileWith('solution.c', printing(expression));

test('a checker gets the input, the output and the answer, in that order', async () => {
  const check = checker('return readInt(inf) == 1 && readInt(ouf) == 2 && readInt(ans) == 3 ? 0 : 1;');
  const folder = own({ 'check.c': check }, data({ 'secret/1': ['1', '3'] }));
  expect((await judged(folder, solution('2'))).verdict).toBe('AC');
  expect((await judged(folder, solution('3'))).verdict).toBe('WA');
});

/** The answer gives its exit status, or -1 to abort, and then what it says. */
const OBEDIENT = checker(`int status = readInt(ans); fgetc(ans);
  setvbuf(stderr, NULL, _IOFBF, 4096);
  for (int c; (c = fgetc(ans)) != EOF;) fputc(c, stderr);
  if (status < 0) abort(); return status;`);

test.for([
  [0, 'ok', { verdict: 'AC', score: null }],
  [1, 'noise\nwrong answer 1 for 2', { verdict: 'WA', message: 'wrong answer 1 for 2' }],
  [2, '', { verdict: 'WA' }],
  [4, '', { verdict: 'WA' }],
  [8, 'unexpected eof here', { verdict: 'WA', message: 'unexpected eof here' }],
  [3, 'FAIL the jury is wrong', { verdict: 'JE', message: expect.stringContaining('the jury is wrong') }],
  [-1, '', { verdict: 'JE' }],
  [42, '', { verdict: 'JE' }],
  [7, 'points 12.5 3 of 4 right', { verdict: 'AC', score: 12.5 }],
  [7, 'points 0.0 none right', { verdict: 'WA' }],
  [7, `${'noise\n'.repeat(200_000)}points 3`, { verdict: 'AC', score: 3 }],
  [7, 'points points_info=a', { verdict: 'JE', message: expect.stringContaining('quitp') }],
  [0, 'partially correct (0) ', { verdict: 'JE', message: expect.stringContaining('_pc') }],
] as const)('a checker exits with %i: case %#', async ([status, words, result]) => {
  const folder = own({ 'check.c': OBEDIENT }, data({ 'secret/1': ['', `${status} ${words}`] }));
  expect(await judged(folder, echo())).toMatchObject(result);
});

test("a Python checker's exception is JE, though its status is that of a wrong answer", async (context) => {
  await needs(context, 'python');
  const check = 'def registerTestlibCmd(): raise KeyError\nregisterTestlibCmd()';
  expect((await judged(own({ 'check.py': check }, data({ 'secret/1': 1 })), echo())).verdict).toBe('JE');
});

test('without groups, the points of all tests add up', async () => {
  const folder = own({ 'check.c': AWARDS }, data({ 'secret/1': 3, 'secret/2': 4 }));
  expect(await judged(folder, echo())).toMatchObject({ verdict: 'AC', score: 7 });
});

test('the header is found from a subfolder and in angle brackets, and its change rebuilds', async () => {
  const generator = `#include <testlib.h>\n${cSource('printf("%d\\n", VALUE);')}`;
  const verdictWith = async (value: number) => {
    const files = { 'testlib.h': `#define VALUE ${value}`, 'generators/a.c': generator, 'reference.c': printing('n') };
    return (await judged(own(files), solution('1'))).verdict;
  };
  expect([await verdictWith(1), await verdictWith(2)]).toEqual(['AC', 'WA']);
});

test('a missing header is JE, with where to put it', async () => {
  expect(await judged(folderWith({ ...SPEC, 'check.c': SAME, ...data({ 'secret/1': 1 }) }), echo())).toMatchObject({
    verdict: 'JE',
    message: expect.stringMatching(/check\.c needs testlib\.h.*beside that file/),
  });
});

test("a header that has been changed to exit with 42 is spoken to as an ICPC validator's", async () => {
  const header = '#define OK_EXIT_CODE 42\n#define registerTestlibCmd(count, words)';
  const check = checker('return getchar() == 49 ? OK_EXIT_CODE : 43;');
  const folder = own({ 'testlib.h': header, 'check.c': check }, data({ 'secret/1': 1, 'secret/2': 2 }));
  expect((await judged(folder, echo())).tests.map(({ verdict }) => verdict)).toEqual(['AC', 'WA']);
});

test.for([
  ['n', 'AC', 'AC'],
  ['n + 1', 'AC', 'WA'],
  ['-n', 'WA', 'WA'],
])('an interactor decides on %s alone, or before a checker', async ([expression, alone, checked]) => {
  const files = { 'interact.c': RELAY, ...data({ 'secret/1': 5 }) };
  expect((await judged(own(files), solution(expression))).verdict).toBe(alone);
  expect((await judged(own(files, { 'check.c': SAME }), solution(expression))).verdict).toBe(checked);
});

test('a program that leaves an interactor at once gets WA', async () => {
  expect((await judged(own({ 'interact.c': RELAY }, data({ 'secret/1': 5 })), cProgram(''))).verdict).toBe('WA');
});

test('verify runs a validator, which accepts with 0', async () => {
  const files = { 'validate.c': validator('if (readInt(inf) > 9) quit(3, "FAIL too large");') };
  const { findings } = await verified(own(files, data({ 'secret/1': 9, 'secret/2': 10 })));
  expect(findings).toEqual([expect.stringMatching(/^inputs error: test secret\/2 is not valid: .*FAIL too large$/)]);
});

test('stress --check takes a checker with the header beside it', async () => {
  const parity = checker('if ((readInt(ouf) - readInt(ans)) % 2) quit(1, "wrong answer parity");');
  const check = join(folderWith({ 'check.c': parity, 'testlib.h': HEADER }), 'check.c');
  const flags = ['-r', solution('n'), '-i', 'n:1..1000', '--check', check, '--runs', '60', '--seed', '1', '--json'];
  const stressed = async (expression: string) =>
    JSON.parse((await grundy(['stress', solution(expression), ...flags])).stdout);
  expect((await stressed('n + 2')).verdict).toBe('AC');
  expect(await stressed('n + (n > 20)')).toMatchObject({
    verdict: 'WA',
    message: 'wrong answer parity',
    counterexample: { input: '21\n' },
  });
});
