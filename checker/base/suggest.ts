import { closest, distance } from 'fastest-levenshtein';

/** The known word that a mistyped one was probably meant to be. */
export function findNearest(typed: string, known: readonly string[]): string | undefined {
  const word = typed.toLowerCase();
  const nearest = known.length > 0 ? closest(word, known) : '';
  const edits = distance(word, nearest);
  const hasCommonLetters = edits < Math.max(word.length, nearest.length);
  return hasCommonLetters && edits <= Math.max(2, word.length / 3)
    ? nearest
    : known.find((candidate) => word.length > 2 && (candidate.includes(word) || word.includes(candidate)));
}

/** A "Did you mean" sentence with the known word nearest to a mistyped one, or else a list of all of them. */
export function suggest(typed: string, known: readonly string[]): string {
  const match = findNearest(typed, known);
  return match ? `Did you mean "${match}"?` : `Known: ${known.join(', ') || 'none'}.`;
}
