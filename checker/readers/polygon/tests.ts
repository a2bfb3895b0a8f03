import { parse } from 'node:path';
import { MAX } from '../../base/limits.js';
import { tryStat } from '../../base/paths.js';
import type { TestScoring } from '../../problem/scoring.js';
import type { ScriptedTest, StoredTest, TestSettings, ValidatorTest } from '../../problem/tests.js';
import { splitScriptLine } from '../common/script-line.js';
import type { Element } from './descriptor.js';
import { readGroup, readTestName } from './points.js';

/** The arguments that tell a testlib program a test's testset and group. */
function createGroupArguments(test: Element): string[] {
  const group = readGroup(test);
  return ['--testset', test.get('@testset') ?? 'tests', ...(group === undefined ? [] : ['--group', group])];
}

/** The tests on disk, and those that the script must make. An older checker refuses to be told a test's group. */
export function readTests(
  problem: Element,
  testset: Element,
  testScorings: ReadonlyMap<string, TestScoring>,
  checkerTakesGroup: boolean,
): { stored: StoredTest[]; scripted: ScriptedTest[] } {
  const tests = testset.all('tests', 'test');
  if (tests.length === 0) throw problem.error('no tests');
  if (tests.length > MAX.tests) throw problem.error(`more than the limit of ${MAX.tests} tests`);
  if (tests.length !== testset.number('test-count', tests.length))
    throw problem.error(`it lists ${tests.length} tests, but its test-count is ${testset.require('test-count')}`);
  const sources = problem.all('files', 'executables', 'executable', 'source').map((source) => source.path('@path'));
  const generators = new Map(sources.map((path) => [parse(path).name, path]));
  const stored: StoredTest[] = [];
  const scripted: ScriptedTest[] = [];
  for (const [index, test] of tests.entries()) {
    const number = index + 1;
    const name = readTestName(test, index + 1);
    const input = testset.path('input-path-pattern', number);
    const answer = testset.path('answer-path-pattern', number);
    const groupArguments = createGroupArguments(test);
    const settings: TestSettings = {
      validatorArguments: groupArguments,
      checkArguments: checkerTakesGroup ? groupArguments : [],
      scoring: testScorings.get(name),
    };
    const common = { name, isSample: test.get('@sample') === 'true', answer: tryStat(answer) && answer, settings };
    if (tryStat(input)) {
      stored.push({ ...common, input });
      continue;
    }
    const [program, ...args] = splitScriptLine(test.get('@cmd') ?? '');
    if (program === undefined) throw problem.error(`the input of test ${number} is missing, and no generator makes it`);
    const generator = generators.get(program) ?? generators.get(parse(program).name);
    if (generator === undefined)
      throw problem.error(`test ${number} is made by "${program}", which is not among its executables`);
    scripted.push({ ...common, number, generator, arguments: args, file: test.get('@from-file') });
  }
  return { stored, scripted };
}

/** The validator's and the checker's own tests. */
export function readValidatorTests(assets: Element | undefined): ValidatorTest[] {
  const validators = assets?.all('validators', 'validator', 'testset') ?? [];
  const checkers = assets?.all('checker', 'testset') ?? [];
  return [...validators, ...checkers].flatMap((testset) =>
    testset.all('tests', 'test').flatMap((test, index) => {
      const ofChecker = checkers.includes(testset);
      const verdict = test.get('@verdict');
      const path = (part: string): string => testset.path(`${part}-path-pattern`, index + 1);
      if (verdict === 'crashed' || !tryStat(path('input'))) return [];
      return {
        name: `${ofChecker ? 'checker' : 'validator'} test ${index + 1}`,
        input: path('input'),
        checked: ofChecker ? { output: path('output'), answer: path('answer') } : undefined,
        isValid: verdict === 'valid' || verdict === 'ok',
        isText: true,
        settings: { validatorArguments: createGroupArguments(test) },
      };
    }),
  );
}
