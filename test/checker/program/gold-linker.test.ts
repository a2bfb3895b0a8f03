import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { findProgram } from '../../../checker/base/find-program.js';
import { cacheWithSupervisor, folderWith } from '../../support/files.js';
import { configWith, judgedOn } from './judged-on.js';

const RIGHT = '#include <cstdio>\nint main() { puts("42"); }';
const hasGold = process.arch === 'x64' && findProgram('ld.gold') !== undefined;

afterEach(() => vi.unstubAllEnvs());

async function judgedInNewCache(options = {}) {
  const cache = cacheWithSupervisor();
  vi.stubEnv('GRUNDY_CACHE', cache);
  const { verdict } = await judgedOn('a.cpp', RIGHT, options);
  const [build] = readdirSync(join(cache, 'builds'));
  return { verdict, isGold: readFileSync(join(cache, 'builds', build, '.program')).includes('gold-version') };
}

test('C++ is linked by gold where that is installed, unless the flags choose a linker', async () => {
  expect(await judgedInNewCache()).toEqual({ verdict: 'AC', isGold: hasGold });
  const chosen = configWith('languages: {cpp: {flags: -fuse-ld=bfd}}');
  expect(await judgedInNewCache(chosen)).toEqual({ verdict: 'AC', isGold: false });
});

test('a gold that links programs which crash is not used', async () => {
  const compiler = join(
    folderWith({ cxx: '#!/bin/sh\ncase "$*" in *gold*) exec g++ "$@" -Wl,-e,0;; esac\nexec g++ "$@"\n' }),
    'cxx',
  );
  chmodSync(compiler, 0o755);
  const options = configWith(`languages: {cpp: {compile: '${compiler} {source} -o {output}'}}`);
  expect(await judgedInNewCache(options)).toEqual({ verdict: 'AC', isGold: false });
});

test("a link error is the default linker's", async () => {
  const { verdict, message } = await judgedOn('a.cpp', 'int missing(); int main() { return missing(); }');
  expect([verdict, message]).toEqual(['CE', expect.stringContaining("undefined reference to `missing()'")]);
});
