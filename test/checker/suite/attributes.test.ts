import { expect, test } from 'vitest';
import { readComments, readMacros } from '../../../checker/suite/attributes.js';

test.for([
  '// verification-helper: PROBLEM nim',
  '# verify-helper: PROBLEM nim  \r\nprint(1)',
  'int x; //competitive-verifier:PROBLEM\tnim',
  '/* competitive-verifier: PROBLEM nim */',
  '{ verification-helper: PROBLEM "nim" }',
  '(* verification-helper: PROBLEM nim *)',
  '"""verification-helper: PROBLEM nim"""',
])('a comment names the problem: %s', (source) => {
  expect([...readComments(source)]).toEqual([['PROBLEM', 'nim']]);
});

test('a comment in a string is none, and two problems are refused', () => {
  expect(readComments('header = "# verification-helper: PROBLEM " + url').size).toBe(0);
  expect(() => readComments('# verify-helper: PROBLEM a\n# verify-helper: PROBLEM b')).toThrow('PROBLEM twice');
});

test.for([
  ['#define PROBLEM "https://a/b" // why', 'https://a/b'],
  ['  #  define PROBLEM \\\r\n  "https://a/" \\\n "b"\r\n', 'https://a/b'],
  ['// #define PROBLEM "a"\n/*\n#define PROBLEM "b"\n*/', undefined],
  ['#define PROBLEM_NAME "a"\n#define PROBLEM 3', undefined],
] as const)('a macro names the problem: %j', ([source, problem]) => {
  const { attributes, isConditional } = readMacros(source);
  expect([attributes.get('PROBLEM'), isConditional]).toEqual([problem, false]);
});
