import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Script } from 'node:vm';
import { installPath } from './install.js';

/** scripts/build.js wraps each bundle that has a code cache in this function. */
type Wrapper = (require: NodeJS.Require, module: { exports: unknown }, filename: string, folder: string) => void;

/** Runs dist/NAME.cjs and returns its exports. V8's code cache spares compiling the bundle on every start. */
export function loadBundle(name: 'command' | 'server'): unknown {
  const filename = installPath('dist', `${name}.cjs`);
  // V8 ignores a cache that another version of it made.
  const cachedData = readFileSync(installPath('dist', `${name}.cache`));
  const run = new Script(readFileSync(filename, 'utf8'), { filename, cachedData }).runInThisContext() as Wrapper;
  const module = { exports: {} };
  run(createRequire(filename), module, filename, installPath('dist'));
  return module.exports;
}
