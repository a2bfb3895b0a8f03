export { JudgeError, UsageError } from './errors.js';
export { judge, type JudgeOptions, resultOf } from './judge/judge.js';
export type { Counterexample, JudgeEvent, Result, TestResult, Verdict } from './judge/result.js';
export { loadProblem } from './problem/load.js';
export type { Problem } from './problem/problem.js';
