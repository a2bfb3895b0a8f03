// `npm start` judges a right and a wrong solution; `npm start -- ARGUMENTS` is `grundy ARGUMENTS`.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import './set-up.js';

const command = new URL('../dist/grundy.cjs', import.meta.url);

/** Why this machine has no sandbox, if it has none. */
function findMissingSandbox() {
  const args = [fileURLToPath(command), 'doctor', '--quick', '--json'];
  const { stdout } = spawnSync(process.execPath, args, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
  if (!stdout) process.exit(3);
  return JSON.parse(stdout).sandbox.missing;
}

function demonstrate(submission, flags, expectedStatus) {
  const args = ['judge', 'nim', `problems/nim/submissions/${submission}`, ...flags];
  console.log(`$ grundy ${args.join(' ')}`);
  const { status } = spawnSync(process.execPath, [fileURLToPath(command), ...args], { stdio: 'inherit' });
  if (status !== expectedStatus) process.exit(3);
  console.log();
}

if (process.argv.length > 2) {
  // npm changes to the package's folder, but the user's paths are relative to where they ran it.
  process.chdir(process.env.INIT_CWD ?? '.');
  await import(command.href);
} else {
  const missing = findMissingSandbox();
  const flags = missing ? ['--no-sandbox'] : [];
  if (missing) console.log(`${missing}\nThese two solutions are Grundy's own, so they run unconfined.\n`);
  demonstrate('accepted/xor.cpp', flags, 0);
  demonstrate('wrong_answer/sum.cpp', flags, 1);
  console.log(['Now your own: npm start -- judge nim my.cpp', ...flags].join(' '));
}
