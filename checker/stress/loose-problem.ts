import { dirname, parse, resolve } from 'node:path';
import { DEFAULT_LIMITS, PLAIN_COMPARISON, type Problem } from '../problem/problem.js';

/** Stands in where a contestant has a reference but no problem folder. It is named after the submission. */
export function looseProblem(submission: string, reference: string): Problem {
  return {
    ...{ id: parse(submission).name, names: {}, folder: dirname(resolve(reference)), limits: DEFAULT_LIMITS },
    ...{ stored: [], generators: [], check: { kind: 'compare', comparison: PLAIN_COMPARISON } },
  };
}

export function isLoose({ stored, generators, scripted = [] }: Problem): boolean {
  return stored.length + generators.length + scripted.length === 0;
}
