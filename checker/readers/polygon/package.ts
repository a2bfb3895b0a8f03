import { basename, dirname, join } from 'node:path';
import { MAX, MIB, requireWithin } from '../../base/limits.js';
import { displayPath, extensionOf, tryStat } from '../../base/paths.js';
import { type CheckerProgram, type Io, STREAMS } from '../../problem/check.js';
import { DEFAULT_LIMITS, type Limits } from '../../problem/limits.js';
import type { Problem, TextFile } from '../../problem/problem.js';
import type { TestScoring } from '../../problem/scoring.js';
import type { Sample, StoredTest } from '../../problem/tests.js';
import { TEXT_KINDS } from '../../problem/texts.js';
import { isFileName } from '../common/file-io.js';
import { acceptsTestGroup } from '../common/testlib.js';
import { createUnsupportedError } from '../common/unsupported.js';
import { Element } from './descriptor.js';
import { readScoring } from './points.js';
import { readSolutions } from './solutions.js';
import { readDialects, readResources } from './sources.js';
import { readTests, readValidatorTests } from './tests.js';

const TOOL_SECONDS = 60;

const CODES =
  'en ru zh uk be kk uz az hy ka pl cs sk hu ro bg sr hr sl de nl fr es pt it el tr ar fa he hi bn th vi id ja ko mn sv fi et lv lt ky tg';

/** Polygon spells out a language's English name. */
function readLanguage(element: Element): string {
  const name = element.get('@language') ?? 'english';
  const names = new Intl.DisplayNames('en', { type: 'language' });
  return CODES.split(' ').find((code) => names.of(code)?.toLowerCase() === name) ?? name;
}

function readTextFiles(elements: readonly Element[]): TextFile[] {
  return elements.flatMap((element) => {
    const path = element.path('@path');
    const kind = TEXT_KINDS.get(extensionOf(path));
    return kind && tryStat(path) ? [{ language: readLanguage(element), kind, path }] : [];
  });
}

/** A statement may show other text than its sample tests hold, and an interactive one always does. */
function readSamples(statements: readonly TextFile[], stored: readonly StoredTest[], io: Io): Sample[] {
  const beside = statements.find(({ kind }) => kind === 'latex')?.path;
  const samples: Sample[] = [];
  for (let number = 1; beside !== undefined; number++) {
    const input = join(dirname(beside), `example.${String(number).padStart(2, '0')}`);
    if (!tryStat(input)) break;
    samples.push({ name: `example ${number}`, input, answer: tryStat(`${input}.a`) && `${input}.a` });
  }
  return samples.length > 0 || io.kind === 'interactive' ? samples : stored.filter(({ isSample }) => isSample);
}

function readLimits(testset: Element): Limits {
  const place = displayPath(testset.file);
  return {
    ...DEFAULT_LIMITS,
    timeSeconds: requireWithin(
      `${place}: the time limit`,
      testset.number('time-limit') / 1000,
      MAX.timeSeconds,
      'seconds',
    ),
    memoryMib: requireWithin(`${place}: the memory limit`, testset.number('memory-limit') / MIB, MAX.memoryMib, 'MiB'),
    compileSeconds: TOOL_SECONDS,
    toolSeconds: TOOL_SECONDS,
  };
}

function readChecker(problem: Element): CheckerProgram {
  const checker = problem.first('assets', 'checker');
  const source = checker?.first('source');
  if (!checker || !source) throw problem.error('it names no source of a checker');
  if ((checker.get('@type') ?? 'testlib') !== 'testlib')
    throw createUnsupportedError(problem.file, `a checker of type ${checker.require('@type')}`);
  const paths = [source, ...checker.all('copy')].map((element) => element.path('@path'));
  const path = paths.find(tryStat) ?? source.path('@path');
  return { kind: 'program', path, arguments: [], protocol: 'testlib', resources: readResources(problem, 'checker') };
}

function readIo(problem: Element, judging: Element): Io {
  const path = problem.first('assets', 'interactor', 'source')?.path('@path');
  const [input, output] = ['in', 'out'].map((stream) => {
    const name = judging.get(`@${stream}put-file`);
    if (name === undefined || name === `std${stream}`) return undefined;
    if (!isFileName(name)) throw judging.error(`its ${stream}put-file must be a plain name, not "${name}"`);
    if (path) throw createUnsupportedError(judging.file, `an ${stream}put-file with an interactor`);
    return name;
  });
  if (!path) return (input ?? output) === undefined ? STREAMS : { kind: 'files', input, output };
  const resources = readResources(problem, 'interactor');
  return { kind: 'interactive', interactor: { kind: 'program', path, arguments: [], protocol: 'testlib', resources } };
}

function refuseUnsupported(problem: Element, judging: Element): void {
  const forSolutions = problem
    .all('files', 'resources', 'file', 'assets', 'asset')
    .some((asset) => asset.get('@name') === 'solution');
  if (judging.number('@run-count', 1) !== 1) throw createUnsupportedError(problem.file, 'a run-count above 1');
  if (forSolutions) throw createUnsupportedError(problem.file, 'a grader that is compiled with the solutions');
  if (problem.first('assets', 'scorer')) throw createUnsupportedError(problem.file, 'a scorer');
}

/** A Polygon package, which docs/packages.md describes. */
export function readPolygonPackage(folder: string, descriptor: string): Problem {
  const problem = Element.read(descriptor);
  const judging = problem.first('judging');
  const assets = problem.first('assets');
  const testset = judging?.all('testset').find((set) => set.get('@name') === 'tests');
  if (!judging || !testset) throw problem.error('it has no testset called "tests"');
  refuseUnsupported(problem, judging);

  const testScorings = new Map<string, TestScoring>();
  const scoring = readScoring(testset, judging.get('@treat-points-from-checker-as-percent') === 'true', testScorings);
  const check = readChecker(problem);
  const io = readIo(problem, judging);
  const { stored, scripted } = readTests(problem, testset, testScorings, acceptsTestGroup(check.path, folder));
  const solutions = readSolutions(assets);
  const reference = solutions.find(({ name }) => name.startsWith('main/'))?.path;
  const unanswered = [...stored, ...scripted].find(({ answer }) => answer === undefined);
  if (unanswered && !reference)
    throw problem.error(`test ${unanswered.name} has no answer, and there is no main solution to give one`);
  const statement = readTextFiles(problem.all('statements', 'statement'));
  const validators = (assets?.all('validators', 'validator', 'source') ?? []).map((source) => source.path('@path'));
  const ignored = judging
    .all('testset')
    .filter((set) => set !== testset && set.get('@name') !== 'pretests' && set.first('tests', 'test'))
    .map((set) => `the testset "${set.get('@name') ?? ''}" is ignored, since only "tests" is judged`);
  return {
    id: basename(folder),
    names: Object.fromEntries(
      problem
        .all('names', 'name')
        .flatMap((name) => (name.get('@value') ? [[readLanguage(name), name.require('@value')]] : [])),
    ),
    folder,
    origin: { format: 'polygon', isTrusted: false },
    io,
    check,
    limits: readLimits(testset),
    tests: { stored, scripted, generators: [], resources: readResources(problem), ignored },
    scoring,
    reference: reference === undefined ? undefined : { kind: 'program', path: reference },
    solutions,
    modules: {},
    build: { dialects: readDialects(problem) },
    statements: {
      files: { statement, solution: readTextFiles(problem.all('tutorials', 'tutorial')) },
      samples: readSamples(statement, stored, io),
    },
    validation: {
      validators: validators.map((path) => ({ name: basename(path), path, protocol: 'testlib' })),
      tests: readValidatorTests(assets).filter(({ checked }) => !checked || io.kind !== 'interactive'),
    },
  };
}
