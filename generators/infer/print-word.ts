/** Writes the alphabet and the constraints of a string in the notation. */
import { completeAlphabet, isRelaxed, type Latitude } from './extrapolate.js';
import { BRACKETS, type WordFacts } from './survey/word-facts.js';

const ASCII = 128;
/** A rule for the first or last letter is stated if chance would keep to it less often than this. */
const MAX_CHANCE = 0.01;
const MAX_END_LETTERS = 4;
const MIN_ONCE_UNITS = 2;
const MIN_USES_PER_WORD = 3;

const decoder = new TextDecoder();

function quoteText(text: string): string {
  return `"${text.replaceAll('"', '""')}"`;
}

export function printLiteral(text: string): string {
  return /^\d+(?: \d+)*$/.test(text) ? text : quoteText(text);
}

/** Runs of letters and digits become ranges. The dash goes last, where it is no range. */
function printAlphabet(letters: readonly string[]): string {
  const sorted = letters.filter((letter) => letter !== '-').sort();
  const follows = (at: number): boolean =>
    /^[a-z\d]{2}$/i.test(`${sorted[at - 1]}${sorted[at]}`) &&
    sorted[at]?.charCodeAt(0) === (sorted[at - 1] ?? '').charCodeAt(0) + 1;
  const text = sorted.map((letter, at) => (follows(at) && follows(at + 1) ? '\0' : letter)).join('');
  return quoteText(text.replaceAll(/\0+/g, '-') + (letters.includes('-') ? '-' : ''));
}

function listAscii(isPresent: (code: number) => unknown): string[] {
  return Array.from({ length: ASCII }, (_, code) => code).flatMap((code) =>
    isPresent(code) ? String.fromCharCode(code) : [],
  );
}

/** The words, if they come from a fixed vocabulary. */
export function findVocabulary({ vocabulary, lengths }: WordFacts): string[] | undefined {
  if (!vocabulary || (lengths.max === 1 && vocabulary.length > 1)) return undefined;
  const isRepeated = lengths.count >= MIN_USES_PER_WORD * vocabulary.length;
  return isRepeated ? vocabulary.map((word) => decoder.decode(word)).sort() : undefined;
}

/** An alphabet for each place, if the letters at different places are of different kinds. */
function findCycle({ template, counts, lengths }: WordFacts): string[][] | undefined {
  const places = template?.map((letters) => listAscii((code) => letters.has(code))) ?? [];
  const isSeparator = (letters: string[]): boolean => letters.every((letter) => /[^\w.#*]/.test(letter));
  const kinds = new Set(places.map((letters) => (isSeparator(letters) ? '' : /\d/.test(letters.join('')))));
  if (kinds.size > 1 && lengths.count >= 3) return places;
  const halves = [0, ASCII].map((offset) => listAscii((code) => counts[offset + code]));
  const alternates =
    lengths.max >= 5 && lengths.count >= 3 && !halves[0]?.some((letter) => halves[1]?.includes(letter));
  return alternates ? halves : undefined;
}

function describeEnd(facts: WordFacts, option: 'first' | 'last', letters: readonly string[]): string[] {
  const seen = option === 'first' ? facts.firstLetters : facts.lastLetters;
  const allowed = letters.filter((letter) => seen[letter.charCodeAt(0)]);
  const countAll = (some: readonly string[]): number =>
    some.reduce((sum, letter) => sum + facts.countLetter(letter.charCodeAt(0)), 0);
  if (allowed.length === letters.length || facts.lengths.max < 2) return [];
  const isNumber = option === 'first' && /^0\d{4,}$/.test(letters.join('')) && !allowed.includes('0');
  if (isNumber) return [`first=${printAlphabet(letters.slice(1))}`];
  const chance = (countAll(allowed) / countAll(letters)) ** Math.max(facts.lengths.count - 2 * allowed.length, 0);
  return chance < MAX_CHANCE && allowed.length <= MAX_END_LETTERS ? [`${option}=${printAlphabet(allowed)}`] : [];
}

/** What follows the colon. `isGrid` if the words are the rows of a grid. */
export function printLetters(facts: WordFacts, isGrid: boolean, latitude: Latitude): string[] {
  const ascii = listAscii((code) => facts.countLetter(code));
  const plain = printAlphabet([...(latitude === 'rounded' ? completeAlphabet(ascii) : ascii), ...facts.otherLetters]);
  if (facts.otherLetters.size > 0) return [plain];
  if (facts.isBalanced) return [quoteText(BRACKETS.filter(([open = '']) => ascii.includes(open)).join('')), 'balanced'];
  const cycle = isGrid ? undefined : findCycle(facts);
  if (cycle) return [cycle.map(printAlphabet).join('+')];
  const { letters = [], units } = isGrid ? facts.oncePerList : facts.oncePerWord;
  const once = listAscii((code) => letters.includes(code));
  const hasOnce = once.length > 0 && once.length < ascii.length && units >= MIN_ONCE_UNITS && facts.lengths.max > 1;
  const ends = isRelaxed(latitude) ? [] : [...describeEnd(facts, 'first', ascii), ...describeEnd(facts, 'last', ascii)];
  return [plain, ...(hasOnce ? [`once=${printAlphabet(once)}`] : []), ...ends];
}
