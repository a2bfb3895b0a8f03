import { expect, test } from 'vitest';
import { folderWith } from '../support/files.js';
import { grundy } from '../support/grundy.js';
import { filesOn, followPage, pageOf } from '../support/pages.js';

const GUIDE = pageOf('docs', 'setter.md');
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
