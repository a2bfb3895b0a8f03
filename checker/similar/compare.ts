/** Ranks pairs of sources by the weighted share of their fingerprints that they have in common. */
import { findCandidates } from './candidates.js';
import { collectFingerprints } from './fingerprints.js';
import { findPassages, type Tokenized } from './passages.js';
import type { Comparison, Pair, SkippedFile, Source, StudentSource } from './similarity.js';
import { findSyntax, type Syntax } from './syntax.js';
import { tokenize } from './tokenize.js';
import { computeWeights, type Fingerprinted } from './weights.js';

/** Less code than this is weak evidence, however much of a source it is. It is counted in fingerprints. */
const MIN_EVIDENCE = 10;
/** This part of a similarity goes by all the code, common or not. It ranks the pairs that share only common code. */
const UNWEIGHTED_PART = 0.1;
/** A passage is shown if it has a fingerprint of at least this weight. */
const MIN_SHOWN_WEIGHT = 0.02;

interface Member extends Fingerprinted {
  readonly source: StudentSource;
}

interface Weighted extends Member {
  /** Of each fingerprint. */
  readonly weights: Float64Array;
  readonly total: number;
}

function readTokens({ text, language }: Source): Tokenized {
  return { text, sections: tokenize(text, findSyntax(language)) };
}

function mayPair({ student, problem }: StudentSource, other: StudentSource): boolean {
  return (
    student !== other.student && (problem === other.problem || problem === undefined || other.problem === undefined)
  );
}

function computeSimilarity(a: Weighted, b: Weighted): number {
  let count = 0;
  let weight = 0;
  for (let atA = 0, atB = 0; atA < a.fingerprints.length && atB < b.fingerprints.length;) {
    const difference = (a.fingerprints[atA] ?? 0) - (b.fingerprints[atB] ?? 0);
    if (difference === 0) {
      count++;
      weight += a.weights[atA] ?? 0;
    }
    if (difference <= 0) atA++;
    if (difference >= 0) atB++;
  }
  const toShare = (shared: number, sizeA: number, sizeB: number): number =>
    shared / Math.max(MIN_EVIDENCE, Math.sqrt(sizeA * sizeB));
  const similarity =
    (1 - UNWEIGHTED_PART) * toShare(weight, a.total, b.total) +
    UNWEIGHTED_PART * toShare(count, a.fingerprints.length, b.fingerprints.length);
  return Number(similarity.toFixed(4));
}

function comparePool(members: readonly Member[], weightsByHash: ReadonlyMap<number, number>): Pair[] {
  const weighted = members.map((member): Weighted => {
    const weights = Float64Array.from(member.fingerprints, (hash) => weightsByHash.get(hash) ?? 0);
    return { ...member, weights, total: weights.reduce((sum, weight) => sum + weight) };
  });
  const getMember = (index: number): Weighted => weighted[index] as Weighted;
  const candidates = findCandidates(members, weightsByHash, (a, b) =>
    mayPair(getMember(a).source, getMember(b).source),
  );
  return weighted.flatMap((b, index) =>
    Array.from(candidates[index] ?? [], getMember).map((a) => ({
      a: a.source,
      b: b.source,
      similarity: computeSimilarity(a, b),
    })),
  );
}

/** Code that is in one of the `templates` does not count. */
export function compareSources(sources: readonly StudentSource[], templates: readonly Source[]): Comparison {
  const given = new Set(
    templates.flatMap((template) => [...collectFingerprints(readTokens(template).sections, new Set())]),
  );
  const pools = new Map<Syntax, Member[]>();
  const skipped: SkippedFile[] = [];
  for (const source of sources) {
    const fingerprints = collectFingerprints(readTokens(source).sections, given);
    const pool = pools.get(findSyntax(source.language)) ?? [];
    pools.set(findSyntax(source.language), pool);
    if (fingerprints.length > 0) pool.push({ source, student: source.student, fingerprints });
    else skipped.push({ path: source.path, reason: `it has no code${given.size > 0 ? ' but the template' : ''}` });
  }
  for (const members of pools.values())
    if (new Set(members.map(({ student }) => student)).size === 1)
      for (const { source } of members) skipped.push({ path: source.path, reason: 'nobody else uses its language' });
  const weights = new Map(Array.from(pools, ([syntax, members]) => [syntax, computeWeights(members)]));
  const pairs = [...pools].flatMap(([syntax, members]) => comparePool(members, weights.get(syntax) ?? new Map()));
  return {
    pairs: pairs.sort((x, y) => y.similarity - x.similarity),
    skipped,
    findPassages({ a, b }) {
      const counts = (hash: number): boolean =>
        (weights.get(findSyntax(a.language))?.get(hash) ?? 0) >= MIN_SHOWN_WEIGHT;
      return findPassages(readTokens(a), readTokens(b), counts);
    },
  };
}
