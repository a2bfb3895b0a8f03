import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { installPath } from '../../checker/base/install.js';
import { notation } from '../../generators/index.js';
import { folderWith } from '../support/files.js';
import { filesOn, followPage, pageOf } from '../support/pages.js';

test.for(['contestant.md', 'contributor.md', 'input-format.md', 'subtasks.md'])(
  'the commands in %s print what it shows',
  async (name) => {
    const page = pageOf('docs', name);
    await followPage(page, folderWith(filesOn(page)));
  },
);

// Its first example needs a package that is not part of the project.
test("the README's commands print what it shows", () =>
  followPage(pageOf('README.md').replace(/```console\n[^]*?```/, ''), installPath()));

test('each example of the notation is a format', () => {
  const tables = pageOf('docs', 'input-format.md')
    .match(/\| notation \| meaning \|\n[^]*?\n\n/g)!
    .join('');
  const examples = Array.from(tables.matchAll(/^\| `(.*?)`/gm), ([, text]) => text.replaceAll('\\|', '|'));
  expect(examples.length).toBeGreaterThan(20);
  for (const text of examples) expect(() => notation(text), text).not.toThrow();
});

test('every link between pages leads to a page and a heading', () => {
  const pages = readdirSync(installPath('docs')).filter((name) => name.endsWith('.md'));
  const anchorsOf = (path: string) =>
    Array.from(pageOf(path).matchAll(/^#+ (.*)/gm), ([, title]) =>
      title
        .toLowerCase()
        .replaceAll(' ', '-')
        .replaceAll(/[^\w-]/g, ''),
    );
  const broken = ['README.md', ...pages.map((name) => `docs/${name}`)].flatMap((path) =>
    Array.from(pageOf(path).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)).flatMap(([link, file, anchor]) => {
      const target = file ? join(dirname(path), file) : path;
      return existsSync(installPath(target)) && (!anchor || anchorsOf(target).includes(anchor))
        ? []
        : `${path}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});
