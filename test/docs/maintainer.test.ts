import { test } from 'vitest';
import { folderWith } from '../support/files.js';
import { filesOn, followPage, pageOf } from '../support/pages.js';

test("the maintainer's page prints what it shows", async () => {
  const page = pageOf('docs', 'maintainer.md');
  await followPage(page, folderWith(filesOn(page)));
});
