import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { installPath } from '../../checker/base/install.js';
import { notation } from '../../generators/index.js';
import { folderWith, writeFiles } from '../support/files.js';
import { filesOn, followPage, pageOf } from '../support/pages.js';

test.for(['contestant.md', 'contributor.md', 'input-format.md', 'subtasks.md'])(
  'the commands in %s print what it shows',
  async (name) => {
    const page = pageOf('docs', name);
    await followPage(page, folderWith(filesOn(page)));
  },
);

// Its `console` example needs a package that is not part of the project.
test("the README's commands work on a folder that has the files they name", async () => {
  const double = 'print(2 * int(input()))';
  const tests = { '1.in': '1\n', '1.out': '2\n', '2.in': '9\n', '2.out': '18\n' };
  const cwd = folderWith({
    'my.py': double,
    'slow.py': double,
    'fast.cpp': '#include <cstdio>\nint main() { int n; scanf("%d", &n); printf("%d", 2 * n); }',
    'exam/source/ann/twice.py': double,
    'exam/source/bob/twice.py': double,
    'library/a.test.py': '# competitive-verifier: STANDALONE',
  });
  for (const folder of ['tests', 'exam/data/twice']) writeFiles(join(cwd, folder), tests);
  // Other pages' tests run the slow ones.
  const commands = pageOf('README.md').match(/^grundy (?!doctor|harden|serve).*/gm)!;
  const quick = commands.map((line) => `$ ${line.replace('grundy stress', '$& --runs 10')}\n`);
  await followPage(quick.join(''), cwd);
});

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
