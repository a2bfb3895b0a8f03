// `npm start` judges a right and a wrong solution; `npm start -- ARGUMENTS` is `grundy ARGUMENTS`.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import './set-up.js';

const command = new URL('../dist/grundy.cjs', import.meta.url);

function demonstrate(submission, expectedStatus) {
  const words = ['judge', 'nim', `problems/nim/submissions/${submission}`];
  console.log(`$ grundy ${words.join(' ')}`);
  const { status } = spawnSync(process.execPath, [fileURLToPath(command), ...words], { stdio: 'inherit' });
  if (status !== expectedStatus) process.exit(3);
  console.log();
}

if (process.argv.length > 2) {
  // npm moves to the package's folder, but the user's paths start where the user is.
  process.chdir(process.env.INIT_CWD ?? '.');
  await import(command.href);
} else {
  demonstrate('accepted/xor.cpp', 0);
  demonstrate('wrong_answer/sum.cpp', 1);
  console.log('Now your own: npm start -- judge nim my.cpp');
}
