/** Chooses the pairs to compare. Their number, and the work of finding them, grow in line with the number of sources. */
import type { Fingerprinted } from './weights.js';

/** Up to this many sources, all pairs are compared. */
const SMALL_CLASS = 100;
/** In a larger class, each source is compared with this many that share the most with it. */
const CANDIDATES_EACH = 40;
/** Of the other sources that have a fingerprint, only this many on each side are looked at. A copy also has rarer ones. */
const NEIGHBOURS = 32;

type MayPair = (a: number, b: number) => boolean;

/** For each source, the earlier sources that it is to be compared with. All are indexes into `sources`. */
export function findCandidates(
  sources: readonly Fingerprinted[],
  weights: ReadonlyMap<number, number>,
  mayPair: MayPair,
): Set<number>[] {
  const indexes = [...sources.keys()];
  if (sources.length <= SMALL_CLASS) return indexes.map((b) => new Set(indexes.filter((a) => a < b && mayPair(a, b))));
  const postings = new Map<number, { readonly holders: number[]; readonly weight: number; visited: number }>();
  for (const [index, { fingerprints }] of sources.entries()) {
    for (const hash of fingerprints) {
      const posting = postings.get(hash) ?? { holders: [], weight: weights.get(hash) ?? 0, visited: 0 };
      if (posting.holders.push(index) === 1) postings.set(hash, posting);
    }
  }
  const candidates = indexes.map(() => new Set<number>());
  const shared = new Float64Array(sources.length);
  for (const [index, { fingerprints }] of sources.entries()) {
    const met: number[] = [];
    for (const hash of fingerprints) {
      const posting = postings.get(hash);
      if (!posting?.weight) continue;
      const place = posting.visited++;
      for (const other of posting.holders.slice(Math.max(0, place - NEIGHBOURS), place + 1 + NEIGHBOURS)) {
        if (shared[other] === 0) met.push(other);
        shared[other] = (shared[other] ?? 0) + posting.weight;
      }
    }
    const getCloseness = (other: number): number =>
      (shared[other] ?? 0) ** 2 / (sources[other]?.fingerprints.length ?? 1);
    const closest = met.filter((other) => mayPair(index, other)).sort((a, b) => getCloseness(b) - getCloseness(a));
    for (const other of closest.slice(0, CANDIDATES_EACH))
      candidates[Math.max(index, other)]?.add(Math.min(index, other));
    for (const other of met) shared[other] = 0;
  }
  return candidates;
}
