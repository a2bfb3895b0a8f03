import { join } from 'node:path';
import type { Expectation, PackageVerdict, Solution } from '../../problem/expectation.js';
import type { Info } from './info.js';

export const MODEL_SOLUTION = 'correct.cpp';

type Listed = Info['solutions'][number];

function readExpectation({ expect, wrong, allow_wa, allow_re, allow_tle }: Listed): Expectation {
  if (wrong) return { required: ['WA', 'TLE', 'RTE'] };
  const expected = expect === 'RE' ? 'RTE' : expect;
  const allowed = { AC: true, WA: allow_wa, TLE: allow_tle, RTE: allow_re };
  const permitted = (Object.keys(allowed) as PackageVerdict[]).filter(
    (one) => allowed[one] === true || one === expected,
  );
  return { permitted, required: expected && [expected] };
}

/** The model solution comes first. */
export function readSolutions(folder: string, { solutions }: Info): Solution[] {
  return [{ name: MODEL_SOLUTION }, ...solutions.filter(({ name }) => name !== MODEL_SOLUTION)].map((solution) => ({
    name: `sol/${solution.name}`,
    path: join(folder, 'sol', solution.name),
    expectations: [readExpectation(solution)],
  }));
}
