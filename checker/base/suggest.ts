import { closest, distance } from 'fastest-levenshtein';

/** The known word that a mistyped one was probably meant to be, in any letter case. */
export function findNearest(typed: string, known: readonly string[]): string | undefined {
  const word = typed.toLowerCase();
  const candidates = known.map((candidate) => candidate.toLowerCase());
  const nearest = candidates.length > 0 ? closest(word, candidates) : '';
  const edits = distance(word, nearest);
  const hasCommonLetters = edits < Math.max(word.length, nearest.length);
  if (hasCommonLetters && edits <= Math.max(2, word.length / 3)) return known[candidates.indexOf(nearest)];
  const overlaps = (candidate: string): boolean => candidate.includes(word) || word.includes(candidate);
  return word.length > 2 ? known[candidates.findIndex(overlaps)] : undefined;
}

/** A "Did you mean" sentence with the known word nearest to a mistyped one, or else a list of all of them. */
export function suggest(typed: string, known: readonly string[]): string {
  const match = findNearest(typed, known);
  return match ? `Did you mean "${match}"?` : `Known: ${known.join(', ') || 'none'}.`;
}
