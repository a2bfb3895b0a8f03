import { basename } from 'node:path';
import type { Solution, Expectation } from '../../problem/expectation.js';
import type { Element } from './descriptor.js';

const ACCEPTED: Expectation = { permitted: ['AC'] };
const WRONG: Expectation = { permitted: ['AC', 'WA'], required: ['WA'] };
const CRASHES: Expectation = { permitted: ['AC', 'RTE'], required: ['RTE'] };

/** The tags "do-not-run" and "failed", which means a failing checker, expect no verdict. */
const TAGS = new Map<string, Expectation>([
  ['main', ACCEPTED],
  ['accepted', ACCEPTED],
  ['wrong-answer', WRONG],
  ['presentation-error', WRONG],
  ['time-limit-exceeded', { permitted: ['AC', 'TLE'], required: ['TLE'] }],
  ['time-limit-exceeded-or-accepted', { permitted: ['AC', 'TLE'] }],
  ['time-limit-exceeded-or-memory-limit-exceeded', { permitted: ['AC', 'TLE', 'RTE'], required: ['TLE', 'RTE'] }],
  ['memory-limit-exceeded', CRASHES],
  ['runtime-error', CRASHES],
  ['rejected', { required: ['WA', 'TLE', 'RTE'] }],
]);

function readExpectations(solution: Element): Expectation[] {
  const whole = TAGS.get(solution.require('@tag'));
  const parts = solution.all('extra-tags', 'extra-tag').flatMap((extra) => {
    const expectation = TAGS.get(extra.require('@tag'));
    return expectation && (extra.get('@testset') ?? 'tests') === 'tests'
      ? { ...expectation, scope: extra.get('@group') }
      : [];
  });
  return whole ? [whole, ...parts] : [];
}

/** The main one comes first. */
export function readSolutions(assets: Element | undefined): Solution[] {
  const isMain = (solution: Element): number => Number(solution.get('@tag') === 'main');
  return (assets?.all('solutions', 'solution') ?? [])
    .toSorted((a, b) => isMain(b) - isMain(a))
    .flatMap((solution) =>
      solution.all('source').map((source) => ({
        name: `${solution.require('@tag')}/${basename(source.path('@path'))}`,
        path: source.path('@path'),
        expectations: readExpectations(solution),
      })),
    );
}
