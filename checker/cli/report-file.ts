import { closeSync, constants, mkdirSync, openSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { InvalidArgumentError } from 'commander';
import { withFileErrors, tryStat } from '../base/paths.js';
import { BUILT_IN_LANGUAGES } from '../program/languages.js';
import { languageByExtension } from '../program/source-file.js';

/** If the user forgets the flag's value, it takes the submission that follows, which must not be overwritten. */
export function reportPath(path: string): string {
  if (path === '' || tryStat(path)?.isDirectory()) throw new InvalidArgumentError('Expected the name of a file.');
  if (languageByExtension(BUILT_IN_LANGUAGES, path))
    throw new InvalidArgumentError('Expected a name for the report, not that of a source file.');
  return path;
}

export function writeReport(path: string, text: string): void {
  withFileErrors(path, () => {
    mkdirSync(dirname(path), { recursive: true });
    // Without O_NONBLOCK, opening a FIFO that has no reader would wait for ever.
    const held = openSync(path, constants.O_WRONLY | constants.O_CREAT | constants.O_NONBLOCK);
    try {
      writeFileSync(path, text);
    } finally {
      closeSync(held);
    }
  });
}
