/** Reads a baseline: the saved results of an earlier `judge --json`. */
import { resolve } from 'node:path';
import * as z from 'zod/mini';
import { MAX } from '../base/limits.js';
import { readText } from '../base/content.js';
import { UsageError } from '../base/errors.js';
import { displayPath } from '../base/paths.js';

/** The fields of a result that are compared with the baseline. */
export interface Outcome {
  readonly problem: string;
  readonly submission: string;
  readonly verdict: string;
  readonly score?: number | null | undefined;
  readonly tests: readonly { readonly name: string; readonly verdict: string; readonly cpuMs: number }[];
}

export function readOutcomes(path: string): Outcome[] {
  const test = z.object({ name: z.string(), verdict: z.string(), cpuMs: z.number() });
  const schema = z.object({
    problem: z.string(),
    submission: z.string(),
    verdict: z.string(),
    score: z.nullish(z.number()),
    tests: z.array(test),
  });
  const lines = readText(path, MAX.baselineBytes).split(/\r\n?|\n/);
  return lines.flatMap((line, at) => {
    try {
      return line.trim() === '' ? [] : [schema.parse(JSON.parse(line))];
    } catch {
      throw new UsageError(`${displayPath(path)}:${at + 1}: not a result as "judge --json" prints it, one to a line`);
    }
  });
}

/** The earlier outcome of each submission that has one. Throws a `UsageError` if none has. */
export function readBaseline(path: string, problem: string, submissions: readonly string[]): Map<string, Outcome> {
  const outcomes = readOutcomes(path).filter((outcome) => outcome.problem === problem);
  const byPath = new Map(outcomes.map((outcome) => [resolve(outcome.submission), outcome]));
  // A single submission matches a single result whatever their names, so a rewrite can be compared with its original.
  const only = submissions.length === 1 && byPath.size === 1 ? outcomes.at(-1) : undefined;
  const baseline = new Map<string, Outcome>();
  for (const submission of submissions) {
    const outcome = only ?? byPath.get(resolve(submission));
    if (outcome) baseline.set(submission, outcome);
  }
  if (baseline.size > 0) return baseline;
  throw new UsageError(
    `${displayPath(path)}: it has no result for ${outcomes.length > 0 ? 'these submissions on ' : ''}the problem "${problem}"`,
  );
}
