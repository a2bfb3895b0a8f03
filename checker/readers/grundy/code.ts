/** Finds a Grundy folder's own code by its file names. */
import { UsageError } from '../../base/errors.js';
import type { Entry } from '../../base/listing.js';
import { displayPath } from '../../base/paths.js';
import type { Code } from '../../problem/code.js';
import { stemOf } from '../common/judging-files.js';
import { isTypeScript } from '../common/typescript.js';

/** TypeScript in a problem folder is a module that Node loads. Any other language is a program. */
export function toCode(path: string): Code {
  return { kind: isTypeScript(path) ? 'module' : 'program', path };
}

export function findProgram(role: string, programs: readonly Entry[]): string | undefined {
  const [first, second] = programs.filter(({ name }) => stemOf(name) === role);
  if (first && second)
    throw new UsageError(`${displayPath(first.path)} and ${displayPath(second.path)} have the same name; keep one`);
  return first?.path;
}
