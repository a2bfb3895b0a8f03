const MAX_TERMS_SHOWN = 6;

/** Formats an equation such as "1 xor 2 xor 3 = 0", abbreviated if it has many terms. */
export function formatXorEquation(terms: readonly number[], result: number): string {
  if (terms.length === 1) return `${result} alone has XOR ${result}`;
  if (terms.length <= MAX_TERMS_SHOWN) return `${terms.join(' xor ')} = ${result}`;
  return `${terms.slice(0, 3).join(' xor ')} xor ... (${terms.length} terms) = ${result}`;
}
