/** Draws piles whose sizes may have up to 19 digits. */

export const MAX_PILE = 10n ** 18n;

const MAX_DRAWN_STONES = 50n;

/** The size, then the stones in fives if they fit on the line. */
export function drawPile(stones: bigint): string {
  const row = stones > MAX_DRAWN_STONES ? '' : 'o'.repeat(Number(stones)).replaceAll('ooooo', '$& ');
  return `${String(stones).padStart(2)}  ${row}`.trimEnd();
}

/** Breaks a line at spaces, so that it fits 80 columns. */
export function wrapLine(line: string): string {
  return line.replaceAll(/(.{1,80})(?: |$)/g, '$1\n').trimEnd();
}
