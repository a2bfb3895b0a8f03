/** How much each fingerprint counts: less, the more students have it. */

export interface Fingerprinted {
  readonly student: string;
  /** Distinct, in ascending order. */
  readonly fingerprints: Int32Array;
}

/** Students who are added to the class, and have nothing in common with it. They let a class of three have a ring of three. */
const PRIOR_STUDENTS = 2;
/** The share of the rest of the class at which a weight falls to 0. */
const MAX_SHARE = 0.6;
/** Up to this many students may be a ring, even if they are most of their class. */
const MAX_RING = 5;
const MAX_IDENTICAL_RING = 10;

function computeWeight(holders: number, students: number): number {
  if (holders > MAX_RING && 2 * holders > students) return 0;
  const share = Math.max(0, holders - 2) / (Math.max(0, students - 2) + PRIOR_STUDENTS);
  return Math.max(0, 1 - share / MAX_SHARE) ** 2;
}

/** Identical sources count as one, so that a ring can't hide by its size. Very many are a starter file or the obvious solution. */
function removeCopies(sources: readonly Fingerprinted[]): Fingerprinted[] {
  const groups = new Map<string, Fingerprinted[]>();
  for (const source of sources) {
    const key = Buffer.from(source.fingerprints.buffer).toString('latin1');
    if (!groups.get(key)?.push(source)) groups.set(key, [source]);
  }
  return [...groups.values()].flatMap((group) => (group.length > MAX_IDENTICAL_RING ? group : group.slice(0, 1)));
}

/** The weight of each fingerprint, from 0 to 1. */
export function computeWeights(sources: readonly Fingerprinted[]): Map<number, number> {
  const byStudent = new Map<string, Int32Array[]>();
  for (const { student, fingerprints } of removeCopies(sources))
    if (!byStudent.get(student)?.push(fingerprints)) byStudent.set(student, [fingerprints]);
  const holders = new Map<number, number>();
  for (const own of byStudent.values())
    for (const hash of new Set(own.flatMap((fingerprints) => [...fingerprints])))
      holders.set(hash, (holders.get(hash) ?? 0) + 1);
  return new Map(Array.from(holders, ([hash, count]) => [hash, computeWeight(count, byStudent.size)]));
}
