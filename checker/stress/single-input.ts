/** Draws one input, for `grundy generate`. */
import type { Shapes } from '../../generators/stress/large-recipe.js';
import { JudgeError, UsageError } from '../base/errors.js';
import { NOTATION_SOURCE } from '../tools/notation-bundle.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import { describeUnexplained, type InputFormat } from './input-format.js';
import { limitValues } from './large-inputs.js';
import { learnSubtaskInputs, requireKnowable } from './subtask.js';
import { listTestGroups, Validity } from './validity.js';

const DEFAULT_SIZE = 10;
const SMALL_ATTEMPTS = 200;
const LARGE_ATTEMPTS = 4;
/** Enough for an input to have every alternative. */
const VALUES_FOR_NAMES = 20_000;

export interface DrawOptions {
  /** The format in the notation, in place of the problem's. */
  readonly input?: string | undefined;
  readonly subtask?: string | undefined;
  readonly seed: number;
  readonly maxSize?: number | undefined;
  /** Given for one of the largest inputs. */
  readonly shapes?: Shapes | undefined;
}

async function draw(
  { thread }: ProblemTools,
  format: InputFormat,
  options: DrawOptions,
  attempt: number,
): Promise<string> {
  const { bundle } = format;
  const { seed, maxSize, shapes } = options;
  if (!shapes) return thread.call(bundle, 'drawOne', bundle, `${seed} ${attempt}`, maxSize ?? DEFAULT_SIZE);
  const recipe = { ...shapes, seed: seed + attempt, maxSize: maxSize ?? Infinity };
  const input = await thread.call(bundle, 'drawLargest', bundle, recipe, limitValues(format));
  if (typeof input === 'string') throw new JudgeError(`${bundle.source}: no valid input that large: ${input}`);
  return input.text;
}

/** One shape can keep another name out of the input, so the names are those of an input with no shapes. */
async function requireKnownNames({ thread }: ProblemTools, { bundle }: InputFormat, { shapes }: Shapes): Promise<void> {
  if (Object.keys(shapes).length === 0) return;
  const recipe = { shape: 'random', shapes: {}, seed: 0, maxSize: Infinity } as const;
  const input = await thread.call(bundle, 'drawLargest', bundle, recipe, VALUES_FOR_NAMES);
  if (typeof input === 'string') return;
  const names = [...input.sizeNames, ...input.names];
  const unknown = Object.keys(shapes).find((name) => !names.includes(name));
  if (unknown !== undefined)
    throw new UsageError(`--shape: the input has nothing called "${unknown}". Its names are ${names.join(', ')}.`);
}

/** The input has the format, and the problem's validators approve it. */
export async function drawSingleInput(tools: ProblemTools, options: DrawOptions): Promise<string> {
  const { format, unexplained, tests, subtask } = await learnSubtaskInputs(tools, options);
  if (subtask?.patterns)
    throw new UsageError(`subtask ${subtask.name} lists its tests, so it has no format to draw by`);
  if (!format)
    throw new UsageError(
      `${unexplained ? describeUnexplained(unexplained) : 'the problem has no format'}. Give --input.`,
    );
  if (options.shapes) await requireKnownNames(tools, format, options.shapes);
  const validity = await Validity.open(tools, Promise.resolve({ groups: listTestGroups(tests) }));
  if (subtask) requireKnowable(subtask, validity.isDecisive);
  const attempts = options.shapes ? LARGE_ATTEMPTS : SMALL_ATTEMPTS;
  for (let attempt = 0; attempt < attempts; attempt++) {
    const text = await draw(tools, format, options, attempt).catch((error: unknown) => {
      throw error instanceof JudgeError && format.bundle.source === NOTATION_SOURCE
        ? new UsageError(error.message)
        : error;
    });
    if (await validity.findGroup(Buffer.from(text))) return text;
  }
  throw new JudgeError(`none of ${attempts} inputs was valid: ${validity.lastRejection}`);
}
