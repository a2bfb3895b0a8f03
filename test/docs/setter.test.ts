import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { installed } from '../../checker/install.js';
import { folderWith } from '../support/files.js';
import { grundy } from '../support/grundy.js';

const GUIDE = readFileSync(installed('docs', 'setter.md'), 'utf8');

// A file is a code block that follows its name and a colon.
const FILES = Object.fromEntries(
  Array.from(GUIDE.matchAll(/`([\w./-]+)`:\n\n```\w*\n([^]*?)```/g), ([, name, text]) => [`stones/${name}`, text]),
);

const withoutTimes = (text: string) => text.replaceAll(/ +\d+ ms/g, '');
const verify = (files: typeof FILES) => grundy(['verify', './stones'], { cwd: folderWith(files) });

test("the guide's files make a sound problem, and verify prints what the guide shows", async () => {
  const { exitCode, stdout } = await verify(FILES);
  expect([exitCode, stdout.split('\n')[0]]).toEqual([0, 'stones: sound']);
  expect(withoutTimes(GUIDE)).toContain(withoutTimes(`$ grundy verify ./stones\n${stdout}\n\`\`\``));
});

test("search finds the guide's spoilt reference", async () => {
  const [, right, wrong, shown] = /change `(.*?)` to `(.*?)`[^]*?```\n([^]*?)```/.exec(GUIDE)!;
  const reference = FILES['stones/reference.ts'].replace(right, wrong);
  expect(await verify({ ...FILES, 'stones/reference.ts': reference })).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining(shown),
  });
});
