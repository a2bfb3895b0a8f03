/** What is known about a string of the format, from all the values that it has had. */
import type { TokenReader } from '../structure/token-reader.js';
import { IntegerFacts, type Visible } from './integer-facts.js';
import type { Environment } from './relations.js';
import { mixHash, ValueList } from './value-list.js';

const MAX_VOCABULARY = 16;
export const BRACKETS = ['()', '[]', '{}', '<>'];
const MAX_TEMPLATE_LENGTH = 32;
const MAX_VOCABULARY_LETTERS = 40;
const MAX_HASHED_BYTES = 256;
const ASCII = 128;

/** The letters that have been there exactly once in each word, or in each list of words. */
class OnceLetters {
  letters: number[] | undefined;
  units = 0;
  readonly #before = new Map<number, number>();

  constructor(private readonly countLetter: (letter: number) => number) {}

  endUnit(): void {
    if (this.letters?.length === 0) return;
    this.units++;
    const all = this.letters ?? Array.from({ length: ASCII }, (_, letter) => letter);
    this.letters = all.filter((letter) => this.countLetter(letter) - (this.#before.get(letter) ?? 0) === 1);
    for (const letter of this.letters) this.#before.set(letter, this.countLetter(letter));
  }
}

export class WordFacts {
  readonly lengths: IntegerFacts;
  /** How often each ASCII letter was at an even place, and then at an odd place. */
  readonly counts = new Float64Array(2 * ASCII);
  readonly otherLetters = new Set<string>();
  readonly firstLetters = new Uint8Array(2 * ASCII);
  readonly lastLetters = new Uint8Array(2 * ASCII);
  /** The letters at each place, while all words have one short length. */
  template: Set<number>[] | undefined;
  /** The different words, while they are few and short. */
  vocabulary: Uint8Array[] | undefined = [];
  isBalanced = true;
  /** Of the words in the current list, while that may have distinct items. */
  hashes: ValueList | undefined = new ValueList();
  readonly oncePerWord = new OnceLetters((letter) => this.countLetter(letter));
  readonly oncePerList = new OnceLetters((letter) => this.countLetter(letter));

  constructor(visible: Visible) {
    this.lengths = new IntegerFacts(visible, true);
  }

  countLetter(letter: number): number {
    return (this.counts[letter] ?? 0) + (this.counts[ASCII + letter] ?? 0);
  }

  /** Adds the reader's current token, and returns its length in letters. */
  add(reader: TokenReader, environment: Environment): number {
    const { bytes, start, end } = reader;
    const { counts } = this;
    let isAscii = true;
    for (let at = start; at < end; at++) {
      const byte = bytes[at] as number;
      if (byte < ASCII) (counts[(((at - start) & 1) << 7) | byte] as number)++;
      else isAscii = false;
    }
    const length = isAscii ? end - start : this.#addOtherLetters(reader.text);
    this.firstLetters[bytes[start] as number] = 1;
    this.lastLetters[bytes[end - 1] as number] = 1;
    if (this.template || this.lengths.count === 0) this.#addToTemplate(bytes.subarray(start, end));
    if (this.vocabulary) this.#addToVocabulary(this.vocabulary, reader);
    this.isBalanced &&= isBalanced(bytes.subarray(start, end));
    this.hashes?.push(hashBytes(bytes, start, end));
    this.oncePerWord.endUnit();
    this.lengths.add(length, environment);
    return length;
  }

  #addOtherLetters(text: string): number {
    let length = 0;
    for (const letter of text) {
      if (letter.charCodeAt(0) >= ASCII) this.otherLetters.add(letter);
      length++;
    }
    return length;
  }

  #addToTemplate(word: Uint8Array): void {
    if (word.length > MAX_TEMPLATE_LENGTH || word.length !== (this.template ?? word).length) this.template = undefined;
    else (this.template ??= Array.from(word, () => new Set())).forEach((letters, at) => letters.add(word[at] ?? 0));
  }

  #addToVocabulary(vocabulary: Uint8Array[], reader: TokenReader): void {
    if (vocabulary.some((word) => reader.equals(word))) return;
    const isFull = vocabulary.length === MAX_VOCABULARY || reader.end - reader.start > MAX_VOCABULARY_LETTERS;
    if (isFull) this.vocabulary = undefined;
    else vocabulary.push(reader.bytes.slice(reader.start, reader.end));
  }
}

/** A 53-bit hash. A collision only hides that words are distinct. Long words are told apart by their start. */
function hashBytes(bytes: Uint8Array, start: number, end: number): number {
  let low = end - start;
  let high = 0;
  for (let at = start; at < Math.min(end, start + MAX_HASHED_BYTES); at++) {
    low = mixHash(low, bytes[at] as number);
    high = mixHash(high, low);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

const CLOSERS = new Map(BRACKETS.map((pair) => [pair.charCodeAt(0), pair.charCodeAt(1)]));

function isBalanced(word: Uint8Array): boolean {
  const expected: number[] = [];
  for (const byte of word) {
    const closer = CLOSERS.get(byte);
    if (closer !== undefined) expected.push(closer);
    else if (expected.pop() !== byte) return false;
  }
  return expected.length === 0;
}
