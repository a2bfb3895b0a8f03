/** Turns what a sanitizer printed into a cause and a line of the submission. */
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { isWithin, statusOf } from '../paths.js';
import type { Program } from '../program/launch.js';
import { SOURCE_ROOT } from '../program/sanitizers.js';
import { originalPathOf } from '../program/sources.js';

const SHOWN_CHARACTERS = 200;
const HEADING = /: runtime error: (.+)|ERROR: AddressSanitizer: (?:attempting )?([\w-]+)/;
const FRAME = /^#\d+ (.+?):(\d+)(?::\d+)?$/gm;
const REASON_TO_ABORT = /Assertion .*failed|terminate called.*(?:\n +what\(\):.*)?/;

/** Reports that the sanitizer's own use of memory can cause. */
const DOUBTFUL = /AddressSanitizer: (?:stack-overflow|out.of.memory|allocat|requested alloc)|False positive error/;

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

function causeOf(stderr: string, [, undefinedBehaviour, kind = '']: RegExpExecArray): string {
  const reason = kind === 'ABRT' ? REASON_TO_ABORT.exec(stderr)?.[0].replaceAll(/\s+/g, ' ') : undefined;
  return undefinedBehaviour ?? reason ?? (Object.hasOwn(MEANINGS, kind) ? `${MEANINGS[kind] ?? ''} (${kind})` : kind);
}

/** The report's cause, with the innermost line of the submission's own, if it is a report to trust. */
export function faultIn(stderr: string, { folder, main }: Program, submission: string): string | undefined {
  const heading = HEADING.exec(stderr);
  if (!heading || DOUBTFUL.test(stderr)) return undefined;
  const cause = causeOf(stderr, heading);
  for (const [, place = '', line = ''] of stderr.slice(heading.index).matchAll(FRAME)) {
    const name = place.replace(SOURCE_ROOT, '');
    const copy = resolve(folder, name);
    // Frames of the libraries lie elsewhere, and a program can print a trace of its own with any path in it.
    if (name.includes('\0') || !isWithin(folder, copy) || !statusOf(copy)?.isFile()) continue;
    const source = readFileSync(copy, 'utf8').split('\n')[Number(line) - 1] ?? '';
    return `${originalPathOf(name, main, submission)}:${line}: ${cause}\n${line} | ${source.trim().slice(0, SHOWN_CHARACTERS)}`;
  }
  return cause;
}

/** The report without its map of the sanitizer's own memory. */
export function withoutShadowMap(stderr: string): string {
  return stderr.replace(/^Shadow bytes around[^]*/m, '').replaceAll(SOURCE_ROOT, '');
}
