/** Parses what a player typed. Invalid input throws a `RangeError` whose message is shown to the player. */

/** `what` names the value: "the pile". */
export function parseBigInt(word: string | undefined, what: string, min: bigint, max: bigint): bigint {
  const range = min === max ? `${min}` : `a whole number from ${min} to ${max}`;
  if (word === undefined) throw new RangeError(`${what} is missing: it must be ${range}`);
  if (!/^-?\d{1,40}$/.test(word) || BigInt(word) < min || BigInt(word) > max)
    throw new RangeError(`${what} must be ${range}, not ${word}`);
  return BigInt(word);
}

export function parseInteger(word: string | undefined, what: string, min: number, max: number): number {
  return Number(parseBigInt(word, what, BigInt(min), BigInt(max)));
}

/** `expected` describes the right input, as in "a pile and an amount, such as 2 3". */
export function requireWordCount(words: readonly string[], count: number, expected: string): void {
  if (words.length !== count) throw new RangeError(`expected ${expected}`);
}
