import { readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { expect, test } from 'vitest';
import { loadProblem } from '../../../../checker/index.js';
import { folderWith } from '../../../support/files.js';

/** Each file holds its own name, so that no two answers are alike. */
const folderOf = (names: string) => folderWith(Object.fromEntries(names.split(' ').map((name) => [name, name])));

async function listPairs(folder: string) {
  const { stored } = (await loadProblem(folder)).tests;
  return stored.map(({ name, input, answer }) => [name, relative(folder, input), relative(folder, answer!)].join(' '));
}

test.for([
  'x in/x.txt out/x.txt',
  '00 input/input00.txt output/output00.txt',
  '1 input1.txt output1.txt',
  '1 in1.txt ans1.txt',
  '1 I.1 O.1',
  '01 01 01.a',
  'sum.1a sum.in.1a sum.out.1a',
  'gift1.2 gift1.in2 gift1.ou2',
  '1 in/1.in out/1.out',
  '1 Inputs/1 Answers/1',
  '1 1/input.txt 1/output.txt',
  'tests/7 tests/in/7.txt tests/expected/7.txt',
  'case3 case3.txt case3.ans',
  'case3 case3.txt case3_out.txt',
  '2 2.in.txt 2.out.txt',
  'ts1 ts1_input.txt ts1_output.txt',
  'sample1 sampleInput1.txt sampleOutput1.txt',
  '1 1.inp 1.OK',
  '1 1.dat 1.sol',
  'input.txt input.txt output.txt',
  'input.txt input.txt expected_output.txt',
  'tests/1 tests_in/1.txt tests_out/1.txt',
  'max_out in/max_out.txt out/max_out.txt',
  'no_answer in_no_answer.txt out_no_answer.txt',
  'no_answer no_answer.in no_answer.out',
])('one rule pairs %s', async (line) => {
  const files = line.slice(line.indexOf(' ') + 1);
  expect(await listPairs(folderOf(`${files} README notes.txt a.cpp`))).toEqual([line]);
});

test('a role word inside a name does not join two tests', async () => {
  expect(await listPairs(folderOf('in/max_in.txt out/max_in.txt in/max_out.txt out/max_out.txt'))).toEqual([
    'max_in in/max_in.txt out/max_in.txt',
    'max_out in/max_out.txt out/max_out.txt',
  ]);
  expect(await listPairs(folderOf('a.in a.out i.in i.out o.in o.out'))).toHaveLength(3);
});

test('layouts may be mixed, and every test has a name of its own', async () => {
  expect(await listPairs(folderOf('1.in 1.ans input1.txt output1.txt'))).toEqual([
    '1 1.in 1.ans',
    'input1.txt input1.txt output1.txt',
  ]);
});

test("a contestant's own input.txt, output.txt and builds are no tests", async () => {
  const program = readFileSync('/bin/true');
  const folder = folderWith({
    ...{ 'a.in': '', 'a.ans': '', 'input.txt': '1', 'output.txt': 'wrong' },
    ...{ 'a.out': program, 'a.o': program, sol: program, 'sol.out': program, 'sol.txt': '' },
  });
  expect(await listPairs(folder)).toEqual(['a a.in a.ans']);
});

test.for([
  ['in/1.txt out/1.txt in/2.txt', /in\/2\.txt: it has no answer/],
  ['in/1.txt out/1.txt out/2.txt', /out\/2\.txt: it has no input/],
  ['01 01.a 02', /02: it has no answer/],
  ['01 01.a 02.a', /02\.a: it has no input/],
  ['I.1 O.1 I.2', /I\.2: it has no answer/],
  ['input1.txt output01.txt', /output01\.txt: it looks like part of a test/],
  ['in1.txt out1.txt ans1.txt', /(ans|out)1\.txt are different answers/],
  ['in/1.txt out/1.txt ans/1.txt', /are different answers/],
  ['in1.txt input1.txt out1.txt', /could both be the input of out1\.txt/],
  ['1.in 1.out 2.in.gz 2.out.gz', /gz: it looks like part of a test/],
  ['A/in/1.txt A/out/1.txt B/in/1.txt B/out/1.txt', /it holds 2 problems: A\/, B\//],
] as const)('%s is refused with the reason', async ([files, message]) => {
  await expect(loadProblem(folderOf(files))).rejects.toThrow(message);
});
