// npm's `prepare`: builds dist/, also for `npm install --global` of a git URL or of a fresh clone.
//
// For a git URL, npm clones into its cache and runs `npm install` there to get the build's dependencies. That install
// inherits --global, so it gets none, and links the clone where the package is about to be unpacked. This script fixes
// both. The `bundleDependencies` of package.json make npm unpack this package before its dependencies, which would
// otherwise be written through that link and lost.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join, sep } from 'node:path';

const { env } = process;
const isTemporaryClone = process.cwd().includes(`${sep}_cacache${sep}tmp${sep}`);

function installDependencies() {
  const args = ['ci', '--global=false', '--location=project', '--prefix=.', '--include=dev', '--ignore-scripts'];
  const { status } = spawnSync('npm', [...args, '--no-audit', '--no-fund'], { stdio: 'inherit' });
  if (status !== 0) process.exit(1);
}

function removeLinkToClone() {
  const target = join(env.npm_config_global_prefix ?? '', 'lib', 'node_modules', env.npm_package_name ?? '');
  if (!isTemporaryClone || !existsSync(target) || realpathSync(target) !== process.cwd()) return;
  unlinkSync(target);
  mkdirSync(target);
}

if (env.npm_config_global === 'true' || env.npm_config_location === 'global') {
  if (!existsSync('node_modules/typescript')) installDependencies();
  removeLinkToClone();
}
// npm runs this script twice in its clone: after installing, and before packing. A build writes library-id last.
if (!isTemporaryClone || !existsSync('dist/library-id')) await import('./build.js');
