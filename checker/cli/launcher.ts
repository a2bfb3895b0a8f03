/** The `grundy` executable. It runs the bundled command from V8's code cache, which spares parsing it on every start. */
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Script } from 'node:vm';
import { installPath } from '../base/install.js';

const filename = installPath('dist', 'command.cjs');
// V8 ignores a cache that another version of it made.
const cachedData = readFileSync(installPath('dist', 'command.cache'));
const command = new Script(readFileSync(filename, 'utf8'), { filename, cachedData }).runInThisContext() as (
  require: NodeJS.Require,
  filename: string,
) => void;

command(createRequire(filename), filename);
