import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { installPath } from '../../checker/base/install.js';
import { folderWith } from '../support/files.js';
import { grundy } from '../support/grundy.js';

test("the page's exports run", async () => {
  const cwd = folderWith();
  const commands = readFileSync(installPath('docs', 'export.md'), 'utf8').match(/^grundy export [^#]*/gm)!;
  for (const command of commands)
    expect(await grundy(command.trim().split(' ').slice(1), { cwd })).toMatchObject({ exitCode: 0, stderr: '' });
});
