import { expect, test } from 'vitest';
import { type Files, folderWith } from '../../support/files.js';
import { data, icpcPackage, NEW, verified } from '../../support/packages.js';
import { cSource } from '../../support/programs.js';
import { checker, HEADER } from '../../support/testlib.js';
import { check } from './small-problem.js';

const SIZES = [4, 9, 10, 17, 30, 64];

/** A problem whose input is one number, with the answer that `solve` gives for each of `SIZES`. */
function problemWith(solve: (n: number) => string, files: Files) {
  const tests = data(Object.fromEntries(SIZES.map((n) => [`secret/${n}`, [`${n}`, solve(n)] as const])));
  return folderWith({ 'problem.yaml': 'grundy: 1', ...tests, ...files });
}

async function checkFindings(folder: string): Promise<string[]> {
  return (await verified(folder)).findings.filter((finding) => finding.startsWith('check '));
}

const checkedBy = (solve: (n: number) => string, body: string) =>
  checkFindings(problemWith(solve, { 'check.ts': check(`n = Number(n); ${body}`) }));

const upTo = (n: number) => Array.from({ length: n }, (_, index) => index + 1);
const split = (n: number) => `1 ${n - 1}`;
const READ_TWO = `const a = output.int('a', 1, n), b = output.int('b', 1, n);`;
const halve = (n: number) => (n % 2 ? 'NO' : `YES\n${n / 2} ${n / 2}`);
const CHECK_HALVES = `${READ_TWO} if (a !== b || a + b !== n) output.reject('no halves');`;
const tour = (n: number) => `${n}\n${upTo(n).join(' ')}`;
const READ_TOUR = `const cost = output.int('cost', 0, 1000), order = Array.from({ length: n }, () => output.int('v', 1, n));`;

test.for<[string, (n: number) => string, string]>([
  ['two numbers with a given sum', split, `${READ_TWO} if (a + b !== n) output.reject('sum');`],
  ['any two different numbers', (n) => `1 ${n}`, `${READ_TWO} if (a === b) output.reject('equal');`],
  [
    'a solution, or none',
    halve,
    `if (output.keyword('YES', 'NO') === 'YES') { ${CHECK_HALVES} } else if (n % 2 === 0) output.reject('there is one');`,
  ],
  ['any number from a threshold up', () => '1000000000', `output.int('x', n, 1e9);`],
  [
    'a cost and any permutation',
    tour,
    `${READ_TOUR} if (cost !== n || new Set(order).size < n) output.reject('wrong');`,
  ],
  [
    'a colouring whose first item is free',
    (n) =>
      upTo(n)
        .map((v) => (v === n >> 1 ? 2 : 1))
        .join('\n'),
    `const colours = Array.from({ length: n }, () => output.int('c', 1, 3));
     if (new Set(colours.slice(1)).size < 2) output.reject('one colour');`,
  ],
  [
    'a relative tolerance on large integers',
    (n) => `${n}000000000 0.0001`,
    `if (Math.abs(output.real('x') / 1e9 / n - 1) > 1e-3 || Math.abs(output.real('y')) > 0.01) output.reject('far');`,
  ],
  [
    'any word with both letters',
    (n) => 'a'.repeat(n) + 'b',
    `if (!/ab|ba/.test(output.word('s'))) output.reject('no');`,
  ],
])('a right check has no finding: %s', async ([, solve, body]) => {
  expect(await checkedBy(solve, body)).toEqual([]);
});

test.for<[string, (n: number) => string, string, string | RegExp]>([
  [
    'any two numbers in range',
    split,
    READ_TWO,
    'check warning: the check accepts every changed value: on test secret/4 it accepts "3 3" in place of "1 3"',
  ],
  [
    'any NO',
    halve,
    `if (output.keyword('YES', 'NO') === 'YES') { ${CHECK_HALVES} }`,
    /accepts "NO" where the answer has a solution, as on test secret\/4$/,
  ],
  ['any real number', (n) => `${n}.25`, `output.real('x');`, /every changed value: .* "2\.13" in place of "4\.25"$/],
  ['either keyword', (n) => (n % 2 ? 'Yes' : 'No'), `output.keyword('Yes', 'No');`, /"Yes" in place of "No"$/],
  [
    'any cost',
    tour,
    `${READ_TOUR} if (new Set(order).size < n) output.reject('no permutation');`,
    /warning: the check accepts every change to the number on line 1: .* "2" in place of "4" on line 1$/,
  ],
  [
    'any witness',
    (n) => `Yes ${n}`,
    `output.keyword('Yes'); output.int('x', 2, 100);`,
    /warning: the check accepts every change to the number in place 2 on line 1: /,
  ],
  [
    'any colours below their count',
    (n) => ['3', ...upTo(n).map((v) => v % 3)].join('\n'),
    `output.int('k', 3, 3); for (let v = 0; v < n; v++) output.int('colour', 0, 2);`,
    /warning: the check accepts every change to the number on the lines after the first: /,
  ],
  [
    'anything after the first case',
    (n) =>
      upTo(n)
        .map((v) => n + v)
        .join('\n'),
    `for (let v = 1; v <= n; v++) if (output.int('x', 0, 999) !== n + v && v === 1) output.reject('wrong');`,
    /warning: the check accepts every change to the number on the lines after the first: /,
  ],
  [
    'an index that is out of range, by crashing',
    split,
    `const seen = Array.from({ length: n + 1 }, () => ({})); seen[output.real('a')].is = true;
     if (!seen[n - output.int('b', 1, n)].is) output.reject('sum');`,
    /^check error: the check fails on "-1 3" in place of "1 3", where it should reject: check\.ts:\d+: .*secret\/4/,
  ],
])('a check is found out that takes %s', async ([, solve, body, finding]) => {
  expect(await checkedBy(solve, body)).toEqual([expect.stringMatching(finding)]);
});

test('a check that hangs on a huge value is an error, and the other audits go on', async () => {
  const folder = problemWith(split, {
    'problem.yaml': 'grundy: 1\nlimits: { validation_time: 1 }',
    'check.ts': check(
      `const a = output.real('a'); while (a > 1e9); if (a + output.real('b') != n) output.reject('sum');`,
    ),
  });
  const { findings, judgeError, audits } = await verified(folder);
  expect(findings).toContainEqual(expect.stringMatching(/^check error: .*"1000000007 3".*still running/));
  expect([judgeError, audits.at(-1).name]).toEqual([false, 'submissions']);
});

const READ_IN_C = (output: string) =>
  `int n, a, b; char more; FILE *out = ${output}; fscanf(fopen(argv[1], "r"), "%d", &n);
   int read = fscanf(out, "%d %d %c", &a, &b, &more);`;

test.for<[string, string, RegExp | undefined]>([
  ['is right', 'return read == 2 && a > 0 && b > 0 && a + b == n ? 42 : 43;', undefined],
  ['is lenient', 'return read == 2 ? 42 : 43;', /^check warning: the check accepts every changed value/],
  [
    'crashes',
    'if (read == 2 && b < 0) abort(); return read == 2 && a + b == n ? 42 : 43;',
    /^check error: the check fails on "1 -1" in place of "1 3"/,
  ],
  [
    'accepts any values, and scores them',
    `if (read != 2) return 43; chdir(argv[3]); fprintf(fopen("score.txt", "w"), "%d", abs((a + b) % 100)); return 42;`,
    undefined,
  ],
])('an output validator that %s', async ([, body, finding]) => {
  const folder = icpcPackage(NEW, data({ 'secret/4': ['4', split(4)], 'secret/9': ['9', split(9)] }), {
    'output_validator/check.c': `#include <unistd.h>\n${cSource(`${READ_IN_C('stdin')} ${body}`)}`,
  });
  expect(await checkFindings(folder)).toEqual(finding ? [expect.stringMatching(finding)] : []);
});

test("a testlib checker's own failure on an altered answer is an error", async () => {
  const body = `${READ_IN_C('fopen(argv[2], "r")')} return read != 2 || a + b < n ? 1 : a + b > n ? 3 : 0;`;
  const folder = problemWith(split, { 'check.c': checker(body), 'testlib.h': HEADER });
  expect(await checkFindings(folder)).toEqual([expect.stringMatching(/error: the check fails on "3 3".*status 3/)]);
});

test('if the check passes a wrong submission, an output of it that differs from the answer is shown', async () => {
  const printing = (values: string) => cSource(`int n; scanf("%d", &n); printf("%d %d", ${values});`);
  const folder = problemWith(split, {
    'check.ts': check(`if (output.real('a') + output.real('b') != n) output.reject('sum');`),
    'submissions/wrong_answer/zero.c': printing('0, n'),
    'submissions/wrong_answer/untested.c': printing('1, n - 1'),
  });
  expect(await checkFindings(folder)).toEqual([
    'check warning: the check accepts every output of wrong_answer/zero.c: on test secret/4 it prints "0 4" where the answer is "1 3"',
  ]);
});
