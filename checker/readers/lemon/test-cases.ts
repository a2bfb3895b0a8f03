/** A LemonLime task's test cases. Each is a group that scores as its worst test. */
import { dirname, relative } from 'node:path';
import { UsageError } from '../../base/errors.js';
import type { Group } from '../../problem/scoring.js';
import type { StoredTest } from '../../problem/tests.js';
import { commonFolder } from '../../program/sources.js';
import type { TestCase } from './contest-file.js';

/** A dependency is stored among the input files. */
const DEPENDENCY = /^(\d+)_lemon_SUbtaskDEPENDENCE_fLAg$/;

interface Context {
  /** What an error message starts with. */
  readonly where: string;
  /** Turns a path of the contest file into that of a file which exists. */
  readonly findFile: (path: string) => string;
  /** A checker is told the points, and may give a part of them. */
  readonly hasChecker: boolean;
}

function nameGroup(number: number): string {
  return `case ${number}`;
}

function readFiles({ inputFiles, outputFiles }: TestCase, number: number, { where, findFile }: Context): string[][] {
  const inputs = inputFiles.filter((path) => !DEPENDENCY.test(path));
  if (inputs.length === 0 || inputs.length !== outputFiles.length)
    throw new UsageError(`${where}, test case ${number} needs as many outputFiles as inputFiles, and at least one`);
  return inputs.map((input, at) => [input, outputFiles[at] ?? ''].map(findFile));
}

function readDependencies({ inputFiles }: TestCase, number: number, { where }: Context): number[] {
  const numbers = inputFiles.flatMap((path) => DEPENDENCY.exec(path)?.[1] ?? []).map(Number);
  if (numbers.some((other) => other < 1 || other >= number))
    throw new UsageError(`${where}, test case ${number} may depend only on earlier ones`);
  return numbers;
}

export function readTestCases(cases: readonly TestCase[], context: Context): { stored: StoredTest[]; scoring: Group } {
  const files = cases.map((testCase, at) => readFiles(testCase, at + 1, context));
  const inputs = files.flat().map(([input = '']) => input);
  const top = commonFolder(inputs, dirname(inputs[0] ?? '/'));
  // Test cases may share a file. It is run once for each set of limits.
  const tests = new Map<string, StoredTest>();
  const names = new Set<string>();
  const groups: Group[] = [];
  for (const [at, testCase] of cases.entries()) {
    const { fullScore, timeLimit, memoryLimit } = testCase;
    const testScoring = { accepted: fullScore, checkerScore: 'bounded', outOf: fullScore } as const;
    const own = (files[at] ?? []).map(([input = '', answer]) => {
      const key = JSON.stringify([input, answer, timeLimit, memoryLimit, context.hasChecker && fullScore]);
      const known = tests.get(key);
      if (known) return known.name;
      const stem = relative(top, input).replace(/\.in$/i, '');
      const name = names.has(stem) ? `${stem} (${tests.size + 1})` : stem;
      const limits = { timeSeconds: timeLimit / 1000, memoryMib: memoryLimit };
      const settings = context.hasChecker && fullScore > 0 ? { limits, scoring: testScoring } : { limits };
      names.add(name);
      tests.set(key, { name, isSample: false, input, answer, settings });
      return name;
    });
    const dependencies = readDependencies(testCase, at + 1, context);
    // A dependency that is partly right caps the share of the points, as one of the group's own tests would.
    const inherited = context.hasChecker ? dependencies.flatMap((number) => groups[number - 1]?.members ?? []) : [];
    groups.push({
      name: nameGroup(at + 1),
      members: [...new Set([...inherited, ...own])],
      aggregation: 'min',
      maxScore: fullScore,
      requires: context.hasChecker ? [] : dependencies.map(nameGroup),
      testScoring,
    });
  }
  const maxScore = cases.reduce((sum, { fullScore }) => sum + fullScore, 0);
  return { stored: [...tests.values()], scoring: { name: '', members: groups, aggregation: 'sum', maxScore } };
}
