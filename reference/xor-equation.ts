const MOST_TERMS = 6;

/** "1 xor 2 xor 3 = 0", short however many terms there are. */
export function xorEquation(terms: readonly number[], result: number): string {
  if (terms.length === 1) return `${result} alone has XOR ${result}`;
  if (terms.length <= MOST_TERMS) return `${terms.join(' xor ')} = ${result}`;
  return `${terms.slice(0, 3).join(' xor ')} xor ... (${terms.length} terms) = ${result}`;
}
