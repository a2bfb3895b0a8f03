/**
 * The one rule for the names of test files. A word in a file's path says whether it is an input or an answer, and files
 * whose paths are the same without that word are one test.
 */

export type TestRole = 'input' | 'answer';

function toRoles(inputs: string, answers: string): Map<string, TestRole> {
  const list = (words: string, role: TestRole): [string, TestRole][] => words.split(' ').map((word) => [word, role]);
  return new Map([...list(inputs, 'input'), ...list(answers, 'answer')]);
}

const WORDS = toRoles('in inp input inputs stdin', 'ou out output outputs ans answer answers expected stdout');
/** These are too short or too common to mean anything inside a name. */
const EXTENSIONS = new Map([...WORDS, ...toRoles('i', 'o a ok exp sol')]);
const INITIALS = toRoles('i', 'o');

/** The other extensions that a test file may have: as in 1.txt, I.1, sum.in.2b and sum.in2. */
const DATA_EXTENSION = /^(?:txt|dat|(?:in|ou|out|ans)?\d.*)$/;
const TEXT_EXTENSION = /\.(?:txt|dat)$/i;
/** Also splits sampleInput1. */
const WORD = /\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})/gu;
const SEPARATOR = /[._ -]/;

/** One way to read a path as a test file's. */
export interface Reading {
  readonly role: TestRole;
  /** The path without the word. */
  readonly key: string;
  /** The word and its kind of place, such as `.ans`, `in/` or `input`. The tests of one layout share it. */
  readonly mark: string;
}

/** Removes the word at `index` and the separator or slash that would then be left over. */
function removeWord(path: string, index: number, length: number): string {
  const before = path.slice(0, index);
  const after = path.slice(index + length);
  if (SEPARATOR.test(before.at(-1) ?? '') && !/^[\p{L}\d]/u.test(after)) return before.slice(0, -1) + after;
  const isFirst = before === '' || before.endsWith('/');
  return isFirst && /^[._ /-]/.test(after) && !/^\.(?:txt|dat)$/i.test(after)
    ? before + after.slice(1)
    : before + after;
}

function readWords(path: string): Reading[] {
  const nameStart = path.lastIndexOf('/') + 1;
  const readings = Array.from(path.matchAll(WORD)).flatMap(({ 0: word, index }) => {
    const after = path.slice(index + word.length);
    const isInitial = index === nameStart && /^[._-]?\d/.test(after);
    const lower = word.toLowerCase();
    const role = WORDS.get(lower) ?? (isInitial ? INITIALS.get(lower) : undefined);
    const isFolder = after.startsWith('/') && (index === 0 || path[index - 1] === '/');
    return role ? [{ role, key: removeWord(path, index, word.length), mark: isFolder ? `${lower}/` : lower }] : [];
  });
  const folder = readings.findLast(({ mark }) => mark.endsWith('/'));
  return folder ? [folder] : readings;
}

/**
 * The ways to read a path below a folder of tests. An extension decides, or else a folder's whole name, or else any
 * word. The list is empty for a file such as `01`, which may be the input of `01.a`, and undefined for a file that can't
 * be a test's, such as a source.
 */
export function readTestPath(path: string): Reading[] | undefined {
  const dot = path.lastIndexOf('.');
  const extension = dot > path.lastIndexOf('/') + 1 ? path.slice(dot + 1).toLowerCase() : undefined;
  const role = extension === undefined ? undefined : EXTENSIONS.get(extension);
  if (role) return [{ role, key: path.slice(0, dot), mark: `.${extension}` }];
  return extension === undefined || DATA_EXTENSION.test(extension) ? readWords(path) : undefined;
}

/** For paths that say their role twice, as input/input00.txt and in/1.in do. */
export function removeRoleWords(key: string): string {
  const words = Array.from(key.matchAll(WORD)).filter(([word]) => WORDS.has(word.toLowerCase()));
  return words.reduceRight((rest, { 0: word, index }) => removeWord(rest, index, word.length), key);
}

export function removeTextExtension(key: string): string {
  return key.replace(TEXT_EXTENSION, '');
}
