export { JudgeError, UsageError } from './base/errors.js';
export { judge, type JudgeOptions, resultOf } from './api/judge.js';
export type { Counterexample, JudgeEvent, Result } from './judge/result.js';
export type { TestResult, Verdict } from './run/result.js';
export { loadProblem } from './readers/load.js';
export type { Problem } from './problem/problem.js';
