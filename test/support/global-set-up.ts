import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Cache } from '../../checker/cache/cache.js';
import { buildSupervisor } from '../../checker/sandbox/supervisor-binary.js';

/**
 * With NODE_EXTRA_CA_CERTS, Node parses all its root certificates as it starts, which more than doubles its start-up
 * time. Only npm makes TLS connections, so the variable is kept under another name for the tests that run npm.
 */
function setAsideCertificates() {
  const { NODE_EXTRA_CA_CERTS } = process.env;
  if (NODE_EXTRA_CA_CERTS) process.env.GRUNDY_TEST_CA_CERTS = NODE_EXTRA_CA_CERTS;
  delete process.env.NODE_EXTRA_CA_CERTS;
}

/** Gives the test run a folder, a cache and a configuration of its own, and compiles the supervisor into that cache. */
export default async function setUp() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'grundy-test-')));
  mkdirSync(join(root, 'files'));
  writeFileSync(join(root, 'config.yaml'), '');
  Object.assign(process.env, {
    GRUNDY_TEST_FILES: join(root, 'files'),
    GRUNDY_TEST_SUPERVISOR: join(root, 'cache', 'supervisor'),
    GRUNDY_CACHE: join(root, 'cache'),
    GRUNDY_CONFIG: join(root, 'config.yaml'),
  });
  setAsideCertificates();
  const cache = new Cache();
  await buildSupervisor(cache).finally(() => cache.close());
  return () => rm(root, { recursive: true, force: true, maxRetries: 5 });
}
