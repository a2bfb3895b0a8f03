/** Chooses the pairs to compare. Their number, and the work of finding them, grow in line with the number of sources. */
import type { Fingerprinted } from './weights.js';

/** Up to this many sources, all pairs are compared. */
const SMALL_CLASS = 100;
/** In a larger class, each source is compared with this many that share the most with it. */
const CANDIDATES_EACH = 40;
/** Of the other sources that have a fingerprint, only this many on each side are looked at. A copy also has rarer ones. */
const NEIGHBOURS = 32;
/** A source's fingerprints are looked up rarest first, until they have led to this many holders for each that it has. */
const VISITS_EACH = 6;

type MayPair = (a: number, b: number) => boolean;

interface Posting {
  /** The sources that have the fingerprint, in ascending order. */
  readonly holders: number[];
  readonly weight: number;
  /** How many of them have had their turn. */
  visited: number;
}

function indexSources(sources: readonly Fingerprinted[], weights: ReadonlyMap<number, number>): Map<number, Posting> {
  const postings = new Map<number, Posting>();
  for (const [index, { fingerprints }] of sources.entries()) {
    for (const hash of fingerprints) {
      const posting = postings.get(hash) ?? { holders: [], weight: weights.get(hash) ?? 0, visited: 0 };
      if (posting.holders.push(index) === 1) postings.set(hash, posting);
    }
  }
  return postings;
}

/** Adds to `shared` the weight that a source has in common with each other one, and gives those that it met. */
function visitHolders(
  fingerprints: Int32Array,
  postings: ReadonlyMap<number, Posting>,
  shared: Float64Array,
): number[] {
  const rarestFirst = Array.from(fingerprints, (hash) => postings.get(hash) as Posting)
    .filter(({ holders, weight }) => weight > 0 && holders.length > 1)
    .sort((a, b) => a.holders.length - b.holders.length);
  const met: number[] = [];
  let visitsLeft = VISITS_EACH * fingerprints.length;
  for (const posting of rarestFirst) {
    const place = posting.visited++;
    if (visitsLeft <= 0) continue;
    for (const other of posting.holders.slice(Math.max(0, place - NEIGHBOURS), place + 1 + NEIGHBOURS)) {
      if (shared[other] === 0) met.push(other);
      shared[other] = (shared[other] ?? 0) + posting.weight;
      visitsLeft--;
    }
  }
  return met;
}

/** For each source, the earlier sources that it is to be compared with. All are indexes into `sources`. */
export function findCandidates(
  sources: readonly Fingerprinted[],
  weights: ReadonlyMap<number, number>,
  mayPair: MayPair,
): Set<number>[] {
  const indexes = [...sources.keys()];
  if (sources.length <= SMALL_CLASS) return indexes.map((b) => new Set(indexes.filter((a) => a < b && mayPair(a, b))));
  const postings = indexSources(sources, weights);
  const sizes = sources.map(({ fingerprints }) => fingerprints.length);
  const candidates = indexes.map(() => new Set<number>());
  const shared = new Float64Array(sources.length);
  const closeness = new Float64Array(sources.length);
  for (const [index, { fingerprints }] of sources.entries()) {
    const met = visitHolders(fingerprints, postings, shared);
    for (const other of met) {
      closeness[other] = (shared[other] ?? 0) ** 2 / (sizes[other] ?? 1);
      shared[other] = 0;
    }
    let chosen = 0;
    for (const other of met.sort((a, b) => (closeness[b] ?? 0) - (closeness[a] ?? 0))) {
      if (!mayPair(index, other)) continue;
      candidates[Math.max(index, other)]?.add(Math.min(index, other));
      if (++chosen === CANDIDATES_EACH) break;
    }
  }
  return candidates;
}
