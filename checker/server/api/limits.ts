import { KIB, MIB } from '../../base/limits.js';

/** The server's size and rate limits. docs/server.md lists each of them. */
export const LIMITS = {
  /** The default, for request bodies that have no limit of their own below. */
  bodyBytes: 64 * KIB,
  sourceBytes: 256 * KIB,
  runInputBytes: 256 * KIB,
  /** Large enough for a source and an input after JSON escaping. */
  programBodyBytes: 2 * MIB,
  csvBytes: MIB,
  csvRows: 5000,
  packageBytes: 256 * MIB,
  reportBytes: 64 * MIB,
  statementBytes: MIB,
  /** Large enough for a statement and two programs, old and new. */
  problemEditBytes: 8 * MIB,
  imageBytes: 8 * MIB,
  images: 100,
  addedTestBytes: 16 * MIB,
  addedTests: 200,
  searchSeconds: 60,
  sampleBytes: 64 * KIB,
  contestProblems: 52,
  contestGroups: 100,
  contestMinutes: 366 * 24 * 60,
  messageLength: 4000,
  idempotencyKeyLength: 255,
  pageRows: 500,
  similarPairs: 100,
  waitingRuns: 3,
  streamsPerUser: 20,
  streamsPerAddress: 1000,
  streams: 10_000,
  /** This limit and those below it are per minute. */
  questions: 10,
  wrongPasswordsPerAddressAndName: 10,
  wrongPasswordsPerName: 100,
  hashesPerAddress: 300,
} as const;
