import { expect, test } from 'vitest';
import { folderWith } from '../support/files.js';
import { grundy } from '../support/grundy.js';
import { filesOn, followPage, pageOf } from '../support/pages.js';

const [GUIDE, SUBTASKS] = pageOf('docs', 'setter.md').split('## A problem with subtasks');
/** Which of the years that expose the gap is found first depends on the machine's speed. */
const FOUND_INPUT =
  /\d+ new inputs in [\d.]+ s|(?:prints|expected) +\d+|(?<=input +)\d*(?=99)|hardened-\w+ +\d+ bytes/g;
const FILES = filesOn(GUIDE, 'stones');

test("the guide's files make a sound problem, and its commands print what it shows", () =>
  followPage(GUIDE, folderWith(FILES)));

test("search finds the guide's spoilt reference", async () => {
  const [, right, wrong, shown] = /change `(.*?)` to `(.*?)`[^]*?```\n([^]*?)```/.exec(GUIDE)!;
  const reference = FILES['stones/reference.ts'].replace(right, wrong);
  const cwd = folderWith({ ...FILES, 'stones/reference.ts': reference });
  expect(await grundy(['verify', './stones'], { cwd })).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining(shown),
  });
});

test('the problem with subtasks is sound, and is hardened as the guide shows', () =>
  followPage(SUBTASKS, folderWith(filesOn(SUBTASKS)), FOUND_INPUT));
