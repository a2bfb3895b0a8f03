import type { Pair, SkippedFile, StudentSource } from '../similar/similarity.js';
import type { Style } from './style.js';
import { oneLine, pluralize, table } from './text.js';

export const CAUTION = 'Similarity is evidence, not proof of copying. Read both sources before you decide.';

const MAX_NAMED_FILES = 10;
/** A folder with more sources than this, and more than there are students, is more likely a problem's or a room's. */
const USUAL_SOURCES_EACH = 6;

export interface SimilarityReport {
  readonly sources: readonly StudentSource[];
  /** Those to show, the most similar first. */
  readonly pairs: readonly Pair[];
  readonly pairsCompared: number;
  readonly skipped: readonly SkippedFile[];
}

/** Rounded down, so that 100% means all. */
export function formatPercent(similarity: number): string {
  return `${Math.floor(100 * similarity + 1e-6)}%`;
}

export function summarizeSimilarity({ sources, pairs, pairsCompared }: SimilarityReport): string {
  const students = new Set(sources.map(({ student }) => student)).size;
  const shown = pairs.length < pairsCompared ? `The ${pairs.length} most similar of ` : '';
  return `${shown}${pluralize(pairsCompared, 'pair')}, among ${pluralize(sources.length, 'source')} of ${pluralize(students, 'student')}.`;
}

export function similarityLines(report: SimilarityReport, { paint }: Style): string[] {
  const rows = report.pairs.map(({ a, b, similarity }) => [
    formatPercent(similarity),
    oneLine(a.path),
    oneLine(b.path),
  ]);
  return [...table(rows, [0]), ...(rows.length > 0 ? [''] : []), summarizeSimilarity(report), paint.dim(CAUTION)];
}

/** What was not compared: files, by the reason, and the sources of a folder that may be more than one student's. */
export function listOmissions(
  { sources, skipped }: Pick<SimilarityReport, 'sources' | 'skipped'>,
  maxNamed = MAX_NAMED_FILES,
): string[] {
  const byReason = new Map<string, string[]>();
  for (const { path, reason } of skipped) {
    if (!byReason.get(reason)?.push(path)) byReason.set(reason, [path]);
  }
  const counts = new Map<string, number>();
  for (const { student } of sources) counts.set(student, (counts.get(student) ?? 0) + 1);
  const files = Array.from(byReason, ([reason, paths]) => {
    const more = paths.length > maxNamed ? `, and ${paths.length - maxNamed} more` : '';
    return `Not compared (${reason}): ${paths.slice(0, maxNamed).join(', ')}${more}`;
  });
  const crowded = [...counts]
    .filter(([, count]) => count > Math.max(USUAL_SOURCES_EACH, counts.size))
    .slice(0, maxNamed);
  const folders = crowded.map(
    ([student, count]) =>
      `${student} is taken for one student, so its ${count} sources are not compared with each other. If it is a class, give it as an argument.`,
  );
  return [...files, ...folders].map(oneLine);
}
