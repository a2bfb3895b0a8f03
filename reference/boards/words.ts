/** Reading what a player typed. Each fault is a `RangeError` that the player can act on. */

/** `what` names the value: "the pile". */
export function bigFrom(word: string | undefined, what: string, min: bigint, max: bigint): bigint {
  const range = min === max ? `${min}` : `a whole number from ${min} to ${max}`;
  if (word === undefined) throw new RangeError(`${what} is missing: it must be ${range}`);
  if (!/^-?\d{1,40}$/.test(word) || BigInt(word) < min || BigInt(word) > max)
    throw new RangeError(`${what} must be ${range}, not ${word}`);
  return BigInt(word);
}

export function intFrom(word: string | undefined, what: string, min: number, max: number): number {
  return Number(bigFrom(word, what, BigInt(min), BigInt(max)));
}

/** `shape` says what was wanted: "a pile and an amount, such as 2 3". */
export function requireWords(words: readonly string[], count: number, shape: string): void {
  if (words.length !== count) throw new RangeError(`expected ${shape}`);
}
