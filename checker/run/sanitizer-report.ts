/** Turns what a sanitizer printed into a cause and a line of the submission. */
import { readFileSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { displayPath, isWithin, tryStat } from '../base/paths.js';
import type { Program } from '../program/launch.js';
import { SOURCE_ROOT } from '../program/sanitizers.js';

const SHOWN_CHARACTERS = 200;
const HEADING = /: runtime error: (.+)|ERROR: AddressSanitizer: (?:attempting )?([\w-]+)/;
const FRAME = /^#\d+ (?=\S)(.+?):(\d+)(?::\d+)?\n/gm;
const BOILERPLATE =
  /^(?:#\d+ <null>|={20,}|==\d+==(?:ABORTING|ERROR: \w+: ABRT.*)|SUMMARY: .*|AddressSanitizer(?::DEADLYSIGNAL| can not .*))\n|^Shadow bytes around[^]*/gm;
const REASON_TO_ABORT = /Assertion .*failed|terminate called.*(?:\n +what\(\):.*)?/;

/** Reports that the sanitizer's own use of memory can cause. */
const UNRELIABLE = /AddressSanitizer: (?:stack-overflow|out.of.memory|allocat|requested alloc)|False positive error/;

const MEANINGS: Readonly<Record<string, string>> = {
  'heap-buffer-overflow': 'an access outside a block on the heap',
  'stack-buffer-overflow': 'an access outside a local array',
  'dynamic-stack-buffer-overflow': 'an access outside a local array',
  'global-buffer-overflow': 'an access outside a global array',
  'heap-use-after-free': 'a use of memory that was freed, or moved when a container grew',
  'stack-use-after-scope': 'a use of a local variable that has ended',
  SEGV: 'an invalid memory access',
  FPE: 'an arithmetic error, such as a division by zero',
  ILL: 'an illegal instruction',
  ABRT: 'the program aborted',
};

function describeCause(stderr: string, [, undefinedBehaviour, kind = '']: RegExpExecArray): string {
  const reason = kind === 'ABRT' ? REASON_TO_ABORT.exec(stderr)?.[0].replaceAll(/\s+/g, ' ') : undefined;
  return undefinedBehaviour ?? reason ?? (Object.hasOwn(MEANINGS, kind) ? `${MEANINGS[kind] ?? ''} (${kind})` : kind);
}

function quoteLine(file: string, line: number): string {
  const source = readFileSync(file, 'utf8').split('\n')[line - 1] ?? '';
  return `${line} | ${source.trim().slice(0, SHOWN_CHARACTERS)}`;
}

/** The file in the build folder that a frame is in. A program can print a trace of its own, with any path in it. */
function findBuildCopy(folder: string, place: string): string | undefined {
  const copy = resolve(folder, place.replace(SOURCE_ROOT, ''));
  return !copy.includes('\0') && isWithin(folder, copy) && tryStat(copy)?.isFile() ? copy : undefined;
}

export interface Fault {
  /** The cause, and the innermost line of the submission's own. */
  readonly message: string;
  /** Without the libraries' frames, and without what the sanitizer says about itself. */
  readonly stderr: string;
}

/** What a sanitizer found, if its report is one to trust. */
export function parseSanitizerReport(
  stderr: string,
  { folder, origins }: Program,
  submission: string,
): Fault | undefined {
  const heading = HEADING.exec(stderr);
  if (!heading || UNRELIABLE.test(stderr)) return undefined;
  const cause = describeCause(stderr, heading);
  let message: string | undefined;
  const report = stderr.replaceAll(BOILERPLATE, '').replaceAll(FRAME, (_, place: string, line: string) => {
    const copy = findBuildCopy(folder, place);
    if (copy === undefined) return '';
    const name = relative(folder, copy);
    const original = origins?.get(name) ?? name;
    const where = `${original === resolve(submission) ? submission : displayPath(original)}:${line}`;
    message ??= `${where}: ${cause}\n${quoteLine(copy, Number(line))}`;
    return `  at ${where}\n`;
  });
  return { message: message ?? cause, stderr: report };
}
