import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Gives the test run a folder, a cache and a configuration of its own. */
export default function setUp() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'grundy-test-')));
  mkdirSync(join(root, 'files'));
  writeFileSync(join(root, 'config.yaml'), '');
  Object.assign(process.env, {
    GRUNDY_TEST_FILES: join(root, 'files'),
    GRUNDY_CACHE: join(root, 'cache'),
    GRUNDY_CONFIG: join(root, 'config.yaml'),
  });
  return () => rm(root, { recursive: true, force: true, maxRetries: 5 });
}
