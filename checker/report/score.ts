import type { Result } from '../judge/result.js';
import { paintVerdict, type Style } from './style.js';
import { oneLine, table } from './text.js';

export function formatPoints(score: number, maxScore?: number | null): string {
  return [score, maxScore ?? []]
    .flat()
    .map((value) => Number(value.toFixed(4)))
    .join(' / ');
}

/** "60 / 100", or nothing for a pass-fail problem. */
export function scoreOf({ score, maxScore }: Result): string[] {
  return score === null ? [] : [formatPoints(score, maxScore)];
}

export function groupLines({ groups = [], tests }: Result, style: Style): string[] {
  if (groups.length < 2 || tests.length === 0) return [];
  return table(
    groups.map(({ name, verdict, score, maxScore }) => [
      paintVerdict(verdict, style),
      oneLine(name),
      formatPoints(score, maxScore),
    ]),
    [2],
  );
}
