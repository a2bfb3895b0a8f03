import { expect, test } from 'vitest';
import { folderWith } from '../support/files.js';
import { grundy } from '../support/grundy.js';
import { filesOn, pageOf } from '../support/pages.js';
import { printing } from '../support/testlib.js';

test("the page's example prints what it shows", async () => {
  const page = pageOf('docs', 'hydro.md');
  const tests = {
    'sum/small.in': '1',
    'sum/small.out': '2',
    'sum/large.in': '2000000000',
    'sum/large.out': '4000000000',
  };
  const cwd = folderWith({ ...filesOn(page), ...tests, 'int.c': printing('n + n') });
  const [, command, shown] = /^\$ grundy (.*)\n([^`]*)/m.exec(page)!;
  expect((await grundy(command.split(' '), { cwd })).stdout).toContain(shown);
});
