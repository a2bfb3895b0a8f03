import { readFileSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { UsageError } from '../../base/errors.js';
import { MAX } from '../../base/limits.js';
import { displayPath, tryStat, withFileErrors } from '../../base/paths.js';
import type { CheckerProgram } from '../../problem/check.js';
import type { Protocol } from '../../problem/code.js';

export const TESTLIB_HEADER = 'testlib.h';

/** How a source starts testlib, and testlib's strings that remain in an executable. */
const MARKS =
  /\bregister(?:TestlibCmd|Testlib|Interaction|Validation)\s*\(|<input-file> <output-file>|--testOverviewLog/;

/** DOMjudge's testlib.h speaks the ICPC protocol. */
const ICPC_MARK = /define\s+OK_EXIT_CODE\s+42\b/;

function readSourceText(path: string): string {
  const status = withFileErrors(path, () => tryStat(path));
  if (!status?.isFile() || status.size > MAX.executableBytes) return '';
  return withFileErrors(path, () => readFileSync(path, 'latin1'));
}

/** The testlib.h beside a program, or else in its problem's folder, or else in CPLUS_INCLUDE_PATH. */
export function findTestlib(source: string, problemFolder: string): string | undefined {
  const installed = process.env.CPLUS_INCLUDE_PATH?.split(delimiter).filter(Boolean) ?? [];
  return [dirname(source), problemFolder, join(problemFolder, 'files'), ...installed]
    .map((folder) => resolve(folder, TESTLIB_HEADER))
    .find((path) => tryStat(path)?.isFile());
}

/** Whether a checker, an interactor or an input validator follows testlib's conventions or the ICPC's. */
export function detectProtocol(path: string): Protocol {
  const source = readSourceText(path);
  if (!MARKS.test(source)) return 'icpc';
  return ICPC_MARK.test(source + readSourceText(join(dirname(path), TESTLIB_HEADER))) ? 'icpc' : 'testlib';
}

export function mentions(path: string, text: string): boolean {
  return readSourceText(path).includes(text);
}

/** A program's role, if its source shows for certain how to call it. */
export function detectRole(path: string): 'checker' | 'input validator' | undefined {
  return detectRoleOfSource(readSourceText(path), () => detectProtocol(path) === 'icpc');
}

/** As `detectRole`, for a text that may be in no file. */
export function detectRoleOfSource(
  source: string,
  followsIcpc = (): boolean => !MARKS.test(source),
): 'checker' | 'input validator' | undefined {
  // An executable keeps the strings of all testlib's roles, and a pasted testlib defines them all, so only a call counts.
  if (source.includes('\0')) return undefined;
  const calls = (name: string): boolean => new RegExp(`(?<!void )\\b${name}\\s*\\(\\s*(?:\\w+\\s*,|\\))`).test(source);
  if (calls('registerInteraction')) return undefined;
  if (calls('registerTestlibCmd')) return 'checker';
  if (calls('registerValidation')) return 'input validator';
  return /\b42\b/.test(source) && /\b43\b/.test(source) && followsIcpc() ? 'checker' : undefined;
}

/** A built program does not show its role, so only its name can tell that. */
export function isTestlibExecutable(path: string): boolean {
  return readSourceText(path).startsWith('\x7fELF') && detectProtocol(path) === 'testlib';
}

/** Whether a program looks at its test's group or testset. */
export function readsTestGroup(path: string): boolean {
  return /\bget(?:Group|Testset)\s*\(|\bchecker\s*\.\s*(?:group|testset)\s*\(|--(?:group|testset)\b/.test(
    readSourceText(path),
  );
}

/** Whether a checker can be given `--testset` and `--group`. Before 2022, testlib took them only in a validator. */
export function acceptsTestGroup(path: string, problemFolder: string): boolean {
  const header = mentions(path, TESTLIB_HEADER) ? findTestlib(path, problemFolder) : undefined;
  return [path, header ?? path].some(
    (file) => readsTestGroup(file) && (!mentions(file, 'validator.setGroup') || mentions(file, 'checker.setGroup')),
  );
}

/** Reads a testlib checker or an ICPC output validator. */
export function readCheckerProgram(path: string, args: readonly string[] = []): CheckerProgram {
  if (!tryStat(path)) throw new UsageError(`${displayPath(path)}: no such file or directory`);
  return { kind: 'program', path: resolve(path), arguments: args, protocol: detectProtocol(path) };
}
