import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Random } from '../../../generators/base/random.js';
import { type Files, fileWith, folderWith } from '../../support/files.js';
import { grundy, jsonLines } from '../../support/grundy.js';
import { createFunctions, printCopy, printProgram } from '../../support/random-class.js';

const random = new Random(1);
const ORIGINAL = createFunctions(random, 3);
const copy = () => printCopy(random, ORIGINAL);
const honest = () => printProgram(createFunctions(random, 3));

async function listPairs(files: Files, ...args: string[]) {
  const { stdout } = await grundy(['similar', ...args, '--json'], { cwd: folderWith(files) });
  return jsonLines(stdout).map(({ a, b, similarity }) => `${a} ${b}${similarity === 1 ? ' same' : ''}`);
}

test('each file of a flat folder is a student, however it was saved', async () => {
  const gbkComment = Buffer.from([0x2f, 0x2f, 0xd6, 0xd0, 0xce, 0xc4, 0x0d, 0x0a]);
  const files = {
    'week/1/ann.cpp': `\ufeff${copy()}`,
    'week/1/bob.C': Buffer.concat([gbkComment, Buffer.from(copy().replaceAll('\n', '\r\n'))]),
    'week/1/cy.cc': honest(),
  };
  const pairs = await listPairs(files, 'week');
  expect(pairs).toHaveLength(3);
  expect(pairs[0]).toBe('week/1/ann.cpp week/1/bob.C same');
});

test("in a contest, only different students' sources for one problem are paired, and a misnamed one with all", async () => {
  const files = {
    'data/a/std.cpp': copy(),
    'source/ann/a.cpp': copy(),
    'source/ann/b.cpp': copy(),
    'source/bob/a/a.cpp': honest(),
    'source/bob/B/B.cpp': honest(),
    'source/cy/untitled.cpp': copy(),
  };
  expect((await listPairs(files, '.')).map((pair) => pair.replaceAll(/source\/|\.cpp/g, '')).sort()).toEqual([
    'ann/a bob/a/a',
    'ann/a cy/untitled same',
    'ann/b bob/B/B',
    'ann/b cy/untitled same',
    'bob/B/B cy/untitled',
    'bob/a/a cy/untitled',
  ]);
});

test('several folders and files make one class, and a template among them is no student', async () => {
  const given = createFunctions(random, 3);
  const files = {
    'old/ann.cpp': copy(),
    'old/start.cpp': printProgram(given),
    'bob.cpp': printProgram([...ORIGINAL, ...given]),
  };
  expect(await listPairs(files, 'old', 'bob.cpp', '--template', 'old/start.cpp')).toEqual(['old/ann.cpp bob.cpp same']);
});

test('every file that is left out is named, with the reason', async () => {
  const cwd = folderWith({
    'ann.cpp': copy(),
    'bob.cpp': copy(),
    'cy.cpp.txt': copy(),
    'dee.py': 'print(1)',
    'eve.cpp': '// nothing',
    'fay.cpp': Buffer.from(`\ufeff${copy()}`, 'utf16le'),
    'gus.cpp': ' '.repeat(2 ** 20 + 1),
  });
  symlinkSync(fileWith('notes.cpp', copy()), join(cwd, 'hal.cpp'));
  const { stdout, stderr, exitCode } = await grundy(['similar', '.'], { cwd });
  expect({ exitCode, stdout }).toEqual({
    exitCode: 0,
    stdout: expect.stringMatching(/^100% +ann.cpp +bob.cpp\n.*not proof/s),
  });
  for (const line of [
    /extension.*cy.cpp.txt/,
    /nobody else.*dee.py/,
    /no code.*eve/,
    /UTF-16.*fay/,
    /limit.*gus/,
    /link.*hal/,
  ])
    expect(stderr).toMatch(line);
});

test('a folder that looks more like a class than a student is pointed out', async () => {
  const cwd = folderWith(
    Object.fromEntries([...'abcdefgh'].map((name, at) => [`${at ? 'room' : 'ann'}/${name}.cpp`, copy()])),
  );
  expect((await grundy(['similar', '.'], { cwd })).stderr).toMatch(/^room is taken for one student, so its 7 sources/);
});

test.for<[string, RegExp]>([
  ['nowhere', /nowhere: no such file/],
  ['ann.cpp', /fewer than two students/],
  ['. --template nowhere.cpp', /nowhere.cpp: no such file/],
  ['. --html ann.cpp', /not that of a source/],
])('similar %s is refused', async ([args, message]) => {
  const cwd = folderWith({ 'ann.cpp': copy(), 'bob.cpp': copy() });
  expect(await grundy(['similar', ...args.split(' ')], { cwd })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(message),
  });
});
