/** Nim: a move takes any positive number of stones from one pile, and a player with no move loses. */

/** The XOR of the piles. JavaScript's `^` keeps 32 bits, so the high and low parts go separately. */
export function nimSum(piles: readonly number[]): number {
  let high = 0;
  let low = 0;
  for (const pile of piles) {
    high ^= pile / 0x8000_0000;
    low ^= pile % 0x8000_0000;
  }
  return high * 0x8000_0000 + low;
}

/** Bouton's theorem: the player to move wins exactly when the XOR of the piles is not 0. O(n). */
export function winsNim(piles: readonly number[]): boolean {
  return nimSum(piles) !== 0;
}
