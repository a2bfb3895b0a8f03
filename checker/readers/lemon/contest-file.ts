/** LemonLime's .cdf file, which is JSON. */
import * as z from 'zod/mini';
import { decodeText, readUserFile } from '../../base/content.js';
import { errorMessage, UsageError } from '../../base/errors.js';
import { MAX } from '../../base/limits.js';
import { displayPath } from '../../base/paths.js';

const upTo = (max: number): z.ZodMiniNumber => z.number().check(z.positive(), z.lte(max));

const TEST_CASE = z.object({
  fullScore: z.int().check(z.nonnegative()),
  /** In milliseconds and MiB. */
  timeLimit: upTo(1000 * MAX.timeSeconds),
  memoryLimit: upTo(MAX.memoryMib),
  inputFiles: z.array(z.string()),
  outputFiles: z.array(z.string()),
});

/** Other programs also write these files, and leave out the keys that LemonLime has a default for. */
const TASK = z.object({
  problemTitle: z.nullish(z.string()),
  sourceFileName: z.string().check(z.minLength(1)),
  inputFileName: z.optional(z.string()),
  outputFileName: z.optional(z.string()),
  standardInputCheck: z.optional(z.boolean()),
  standardOutputCheck: z.optional(z.boolean()),
  taskType: z.int(),
  subFolderCheck: z.optional(z.boolean()),
  comparisonMode: z.int(),
  realPrecision: z.optional(z.int().check(z.nonnegative())),
  specialJudge: z.optional(z.string()),
  /** By the name of a compiler, the name of one of its configurations, or "disable". */
  compilerConfiguration: z.optional(z.record(z.string(), z.string())),
  testCases: z.array(TEST_CASE).check(z.maxLength(MAX.groups)),
});

const CONTEST = z.object({
  version: z.optional(z.literal('1.0')),
  contestTitle: z.nullish(z.string()),
  tasks: z.array(TASK).check(z.minLength(1)),
  contestants: z.optional(z.array(z.object({ contestantName: z.string() }))),
});

export type TestCase = z.infer<typeof TEST_CASE>;
export type Task = z.infer<typeof TASK>;
export type Contest = z.infer<typeof CONTEST> & { readonly path: string };

/** The first byte of the date that Lemon and its forks start a binary file with, such as 0x20111127. */
const BINARY_MARK = 0x20;

function parseJson(path: string): unknown {
  const bytes = readUserFile(path);
  if (bytes[0] === BINARY_MARK && bytes.subarray(0, 16).includes(0)) {
    throw new UsageError(
      `${displayPath(path)}: Lemon's old binary format is not supported. Open it in LemonLime and save it, which writes JSON.`,
    );
  }
  const text = decodeText(path, bytes);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new UsageError(`${displayPath(path)}: it is not JSON: ${errorMessage(error)}`);
  }
}

export function readContestFile(path: string): Contest {
  const result = CONTEST.safeParse(parseJson(path));
  if (result.success) return { ...result.data, path };
  const key = result.error.issues[0]?.path.join('.') || 'the contest';
  throw new UsageError(`${displayPath(path)}: ${key} is missing, or has a value that Grundy cannot use`);
}
