/** A problem as the Competitive Companion browser extension sends it, and as cph stores it. */
import * as z from 'zod/mini';
import { MAX } from '../../base/limits.js';
import { UsageError } from '../../base/errors.js';
import { DEFAULT_LIMITS, type TestLimits } from '../../problem/limits.js';

const stream = z.nullish(z.object({ type: z.string(), fileName: z.nullish(z.string()) }));

const SCHEMA = z.object({
  name: z.string(),
  group: z.nullish(z.string()),
  url: z.nullish(z.string()),
  interactive: z.nullish(z.boolean()),
  /** In milliseconds and MB. A limit that the extension could not read off the page is null. */
  timeLimit: z.nullish(z.number()),
  memoryLimit: z.nullish(z.number()),
  tests: z.array(z.object({ input: z.string(), output: z.string() })).check(z.maxLength(MAX.tests)),
  input: stream,
  output: stream,
  /** Only cph has this. */
  customCheckerPath: z.nullish(z.string()),
});

export type Task = z.infer<typeof SCHEMA>;

export function parseTask(text: string): Task {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw new UsageError('it is not JSON');
  }
  const result = SCHEMA.safeParse(value);
  if (result.success) return result.data;
  throw new UsageError(
    `it is not a problem: ${result.error.issues[0]?.path.join('.') || 'the object'} is missing or wrong`,
  );
}

function clampLimit(given: number, fallback: number, max: number): number {
  return given > 0 ? Math.min(given, max) : fallback;
}

export function readTaskLimits({ timeLimit, memoryLimit }: Task): TestLimits {
  return {
    timeSeconds: clampLimit((timeLimit ?? 0) / 1000, DEFAULT_LIMITS.timeSeconds, MAX.timeSeconds),
    memoryMib: clampLimit(memoryLimit ?? 0, DEFAULT_LIMITS.memoryMib, MAX.memoryMib),
  };
}
