// Inference and shrinking on published problems. The folder holds ICPC packages at any depth, or a checkout of
// github.com/yosupo06/library-checker-problems.
import { readdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { loadProblem } from 'grundy';
import { atLeast, report } from '../measure.js';
import { countValues, mapCases, openWork, quote } from './cases.js';

const MAX_VALUES = 60;
const DRAWS = 100;
/** A package's derived time limit would take minutes to find, and nothing here depends on it. */
const PACKAGE_FLAGS = ['--time-limit', '3'];

function findProblems(data) {
  const files = readdirSync(data, { recursive: true }).filter((path) => !/(^|\/)(testdata_tools|test)\//.test(path));
  return files
    .filter((path) => ['problem.yaml', 'info.toml'].includes(basename(path)))
    .map(dirname)
    .sort();
}

async function openProblem(folder) {
  const problem = await loadProblem(folder).catch(() => undefined);
  if (!problem || problem.io.kind === 'interactive') return undefined;
  const isPackage = problem.origin.format === 'icpc';
  const isWrong = ({ name, expectations }) =>
    isPackage ? name.startsWith('wrong_answer/') : expectations.some(({ required }) => required?.join() === 'WA');
  const wrong = (problem.solutions ?? []).filter(isWrong).map(({ path }) => path);
  return { path: folder, flags: isPackage ? PACKAGE_FLAGS : [], wrong };
}

/** The share of the first draws that the validators accept. A program that does nothing stands for the solution. */
async function measureDraws(work, { path, flags }, format) {
  const idle = join(work.folder, 'idle.c');
  writeFileSync(idle, 'int main() {}\n');
  const check = join(work.folder, 'any.c');
  writeFileSync(check, 'int main() { return 42; }\n');
  const words = ['stress', path, idle, '--reference', idle, '--check', check, ...flags, '--input', format];
  const [{ coverage, message = '', warnings = [] } = {}] = await work.json([
    ...words,
    '--runs',
    String(DRAWS),
    '--max-size',
    '30',
    '--seed',
    '1',
  ]);
  if (warnings.some((warning) => /the validator .* was skipped/.test(warning))) return undefined;
  return coverage ? DRAWS - coverage.discarded : /none of the \d+ inputs was valid/.test(message) ? 0 : undefined;
}

async function shrinkWrongAnswer(work, name, { path, flags }, source) {
  const [{ verdict, counterexample } = {}] = await work.json(['judge', path, source, ...flags]);
  const { input, validity, shrinking } = counterexample ?? {};
  const found =
    input === undefined
      ? 'no counterexample'
      : `${countValues(input)} values, ${validity}, ${shrinking.runs} runs ${quote(input)}`;
  console.log(`  ${name} ${basename(source)}: ${verdict}, ${found}`);
  return verdict === 'WA' ? { isSmall: validity === 'validator' && countValues(input) <= MAX_VALUES } : [];
}

/** BENCH_PARTS limits it to some of "formats", "draws" and "wrong". */
export async function realPackages(data, workFolder) {
  const work = openWork(workFolder);
  const has = (part) => process.env.BENCH_PARTS?.includes(part) ?? true;
  const results = await mapCases(findProblems(data), async (name) => {
    const problem = await openProblem(join(data, name));
    if (!problem) return console.log(`${name}: interactive, or not readable`);
    if (!has('formats') && !has('draws') && problem.wrong.length === 0) return undefined;
    const [{ format } = {}] = await work.json(['infer', problem.path]);
    const accepted = format && has('draws') ? await measureDraws(work, problem, format) : undefined;
    console.log(`${name}: ${accepted ?? '-'} of ${DRAWS} valid, ${format ?? 'no format'}`);
    const wrong = [];
    for (const source of has('wrong') ? problem.wrong : [])
      wrong.push(await shrinkWrongAnswer(work, name, problem, source));
    return { format, accepted, wrong: wrong.flat() };
  });
  const wrong = results.flatMap((result) => result.wrong);
  const drawn = results.flatMap(({ accepted }) => accepted ?? []).sort((a, b) => a - b);
  report(
    'formats / batch problems',
    [results.filter(({ format }) => format).length, results.length, 'problems'],
    atLeast(0.85),
  );
  if (wrong.length > 0)
    report(
      `valid counterexamples of at most ${MAX_VALUES} values / wrong answers`,
      [wrong.filter(({ isSmall }) => isSmall).length, wrong.length, 'solutions'],
      atLeast(0.75),
    );
  if (drawn.length > 0) {
    const total = drawn.reduce((a, b) => a + b);
    const whole = drawn.filter((count) => count === DRAWS).length;
    console.log(
      `validators accept ${total} of ${DRAWS * drawn.length} draws; all in ${whole} of ${drawn.length} problems, and none in ${drawn.filter((count) => count === 0).length}`,
    );
  }
}
