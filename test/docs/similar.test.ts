import { test } from 'vitest';
import { folderWith } from '../support/files.js';
import { filesOn, followPage, pageOf } from '../support/pages.js';

test("the page's commands print what it shows", async () => {
  const page = pageOf('docs', 'similar.md');
  await followPage(page, folderWith(filesOn(page)));
});
