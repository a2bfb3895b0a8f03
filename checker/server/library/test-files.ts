import { existsSync } from 'node:fs';
import pLimit from 'p-limit';
import type { Problem } from '../../problem/problem.js';
import type { StoredTest } from '../../problem/tests.js';
import { listSamples } from '../../problem/texts.js';
import type { JudgeProcessPool } from '../judging/process-pool.js';
import { getSampleNames } from '../judging/samples.js';
import type { ProblemLibrary, ServedProblem } from './library.js';

type TestPart = 'input' | 'answer';

/** A statement may also have samples that are not judged. */
export function isSampleName(problem: Problem, name: string): boolean {
  const isNamed = (test: { name: string }): boolean => test.name === name;
  const { stored, scripted } = problem.tests;
  if (stored.some(isNamed) || scripted.some(isNamed)) return getSampleNames(problem).has(name);
  return listSamples(problem).some(isNamed);
}

/** Finds the files of a problem's tests, and has them generated if they are not stored. */
export class TestFiles {
  readonly #generated = new WeakMap<Problem, readonly StoredTest[]>();
  /** Anyone may ask for a test, so only one problem's are generated at a time. */
  readonly #limit = pLimit(1);

  constructor(
    private readonly library: ProblemLibrary,
    private readonly processes: JudgeProcessPool,
  ) {}

  async find(served: ServedProblem, name: string, part: TestPart): Promise<string | undefined> {
    const { id, problem } = await this.library.ensureUnpacked(served);
    const { stored, scripted, generators } = problem.tests;
    const isNamed = (test: { name: string }): boolean => test.name === name;
    const isScripted = scripted.some(isNamed);
    const listed = stored.find(isNamed) ?? (isScripted ? undefined : listSamples(problem).find(isNamed));
    const path = listed?.[part];
    if (path !== undefined && existsSync(path)) return path;
    if (!listed && !isScripted && !generators.some((generator) => name.startsWith(`${generator.name}/`)))
      return undefined;
    return this.#limit(async () => {
      let tests = this.#generated.get(problem);
      const known = tests?.find(isNamed)?.[part];
      if (!tests || (known !== undefined && !existsSync(known))) {
        tests = await this.processes.runBeside('generateTests', this.library.getLocation(id));
        this.#generated.set(problem, tests);
      }
      return tests.find(isNamed)?.[part];
    });
  }
}
