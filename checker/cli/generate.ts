import { randomInt } from 'node:crypto';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { SHAPES } from '../../generators/format/source.js';
import { parseShapes, type Shapes } from '../../generators/stress/large-recipe.js';
import { UsageError } from '../base/errors.js';
import { withWorkspace, type WorkspaceOptions } from '../program/workspace.js';
import { loadProblem } from '../readers/load.js';
import { oneLine, pluralize, printable } from '../report/text.js';
import { createLooseProblem } from '../stress/loose-problem.js';
import { drawSingleInput } from '../stress/single-input.js';
import { SEEDS } from '../stress/stress.js';
import { resolveTestSet } from '../testset/test-set.js';
import { writeTests } from '../testset/write-tests.js';
import { ProblemTools } from '../tools/problem-tools.js';
import { interruption } from './interruption.js';
import { examples, formatOption, PROBLEM_HELP, seedOption, wholeNumber, withWorkspaceOptions } from './options.js';
import { print, progress } from './output.js';

interface Flags extends WorkspaceOptions {
  readonly out?: string;
  readonly force?: boolean;
  readonly input?: string;
  readonly subtask?: string;
  readonly seed?: number;
  readonly maxSize?: number;
  readonly largest?: boolean;
  readonly shape?: Shapes;
}

function parseShapeFlag(text: string): Shapes {
  const shapes = parseShapes(text);
  if (shapes) return shapes;
  throw new InvalidArgumentError(`Expected one of ${SHAPES.join(', ')}, or several as in random,a=sorted.`);
}

async function writeAllTests(name: string, out: string, flags: Flags): Promise<void> {
  const problem = await loadProblem(name);
  await withWorkspace({ ...flags, signal: interruption }, [problem.folder], async (workspace) => {
    const { tests } = await resolveTestSet(new ProblemTools(workspace, problem), {
      onGenerate: (done, total) => {
        progress.show('generating tests', done, total);
      },
    });
    writeTests(tests, out, workspace.cache.scratch, flags.force === true);
    print([`Wrote ${pluralize(tests.length, 'test')} to ${oneLine(out)}.`]);
  });
}

async function printOneInput(name: string | undefined, flags: Flags): Promise<void> {
  const { input, subtask, seed = randomInt(SEEDS), maxSize, largest, shape } = flags;
  const problem = name === undefined ? createLooseProblem('input') : await loadProblem(name);
  const shapes = shape ?? (largest ? parseShapes('random') : undefined);
  const folders = name === undefined ? [] : [problem.folder];
  const text = await withWorkspace({ ...flags, signal: interruption }, folders, (workspace) =>
    drawSingleInput(new ProblemTools(workspace, problem), { input, subtask, seed, maxSize, shapes }),
  );
  process.stdout.write(process.stdout.isTTY ? printable(text) : text);
}

function run(name: string | undefined, flags: Flags): Promise<void> {
  const { out, input, subtask, seed, maxSize, largest, shape } = flags;
  if (name !== undefined && out !== undefined) return writeAllTests(name, out, flags);
  if (
    out === undefined &&
    (name === undefined ? input : (input ?? subtask ?? seed ?? maxSize ?? largest ?? shape)) !== undefined
  )
    return printOneInput(name, flags);
  throw new UsageError(
    'generate needs a problem and --out DIR to write its tests. To print one new input, give a problem and --seed N, or else --input FORMAT.',
  );
}

export function addGenerate(grundy: Command): void {
  const command = grundy
    .command('generate')
    .description("write a problem's tests as NAME.in and NAME.ans, or print one new input")
    .argument('[problem]', PROBLEM_HELP)
    .addOption(
      new Option('-o, --out <dir>', 'the folder to write the tests to').conflicts([
        'input',
        'subtask',
        'seed',
        'maxSize',
        'largest',
        'shape',
      ]),
    )
    .option('--force', 'replace files that are there and differ')
    .addOption(formatOption())
    .option('--subtask <name>', 'print an input that lies in this subtask')
    .addOption(seedOption())
    .option(
      '--max-size <n>',
      'cap lengths and counts (default: 10, unless --largest)',
      wholeNumber(1, Number.MAX_SAFE_INTEGER),
    )
    .option('--largest', 'print an input that is as large as the format allows')
    .option('--shape <shapes>', `the largest input's values: ${SHAPES.join(', ')}`, parseShapeFlag);
  withWorkspaceOptions(command)
    .addHelpText(
      'after',
      examples(
        'generate nim --out nim-tests',
        "generate --input 'n:1..1e5 / a[n]:0..1e9' --seed 7",
        'generate ./tests --largest --shape sorted > large.in',
      ),
    )
    .action(run);
}
