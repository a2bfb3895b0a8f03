import { KIB, MIB } from '../../base/limits.js';

/** What the server refuses to go beyond. docs/server.md states each of these. */
export const LIMITS = {
  /** Any body but those below. */
  bodyBytes: 64 * KIB,
  sourceBytes: 256 * KIB,
  runInputBytes: 256 * KIB,
  /** Room for a source and an input with JSON's escapes. */
  programBodyBytes: 2 * MIB,
  csvBytes: MIB,
  csvRows: 5000,
  packageBytes: 256 * MIB,
  reportBytes: 64 * MIB,
  statementBytes: MIB,
  sampleBytes: 64 * KIB,
  contestProblems: 52,
  contestMinutes: 366 * 24 * 60,
  messageLength: 4000,
  idempotencyKeyLength: 255,
  pageRows: 500,
  waitingRuns: 3,
  streamsPerUser: 20,
  streamsPerAddress: 1000,
  streams: 10_000,
  /** Each of these is for a minute. */
  questions: 10,
  guesses: 10,
  guessesAtName: 100,
  hashingsPerAddress: 300,
} as const;
