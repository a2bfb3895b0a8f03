import { readFileSync } from 'node:fs';
import { execa } from 'execa';
import { expect } from 'vitest';
import { installPath } from '../../checker/base/install.js';
import { COMMAND } from './grundy.js';

export function pageOf(...path: string[]) {
  return readFileSync(installPath(...path), 'utf8');
}

/** A file is a code block that follows its name and a colon. */
export function filesOn(page: string, folder = '.') {
  const blocks = page.matchAll(/`([\w./-]+)`:\n\n```\w*\n([^]*?)```/g);
  return Object.fromEntries(Array.from(blocks, ([, name, text]) => [`${folder}/${name}`, text]));
}

const withoutFigures = (text: string) => text.replaceAll(/ +[\d.,]+ (ms|MiB|runs)\b/g, '').trim();

/** Runs each `$ grundy` line in turn. It must print what the page shows below it, or succeed if that is nothing. */
export async function followPage(page: string, cwd: string, varying = /$^/g) {
  const examples = [...page.matchAll(/^\$ grundy (.*)\n((?:(?!\$ |```).*\n)*)/gm)];
  expect(examples).not.toEqual([]);
  for (const [, words, shown] of examples) {
    const line = ['-c', `"$0" "$1" ${words}`, process.execPath, COMMAND];
    const { stdout, stderr, exitCode } = await execa('sh', line, { cwd, reject: false });
    if (shown === '') expect(exitCode, stderr).toBe(0);
    else
      expect(withoutFigures(stdout).replaceAll(varying, ''), stderr).toBe(
        withoutFigures(shown).replaceAll(varying, ''),
      );
  }
}
