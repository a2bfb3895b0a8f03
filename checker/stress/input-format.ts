/** The format that inputs are drawn and shrunk by: the user's, the problem's, or else one inferred from the tests. */
import type { Inference, Unexplained } from '../../generators/infer/infer.js';
import { contentToString } from '../base/content.js';
import { KIB } from '../base/limits.js';
import { tryStat } from '../base/paths.js';
import { readTestFile } from '../base/test-file.js';
import type { StoredTest, Test } from '../problem/tests.js';
import { INFERRED_SOURCE, inferProblemFormat, listAvailableTests } from '../testset/infer-format.js';
import { createNotationBundle } from '../tools/notation-bundle.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import type { Bundle } from '../tools/thread/modules.js';

const MAX_MUTATED_BYTES = 8 * KIB;
const MAX_MUTATED_TESTS = 256;

export interface InputFormat {
  readonly bundle: Bundle;
  /** Only a format that was inferred has this. */
  readonly inferred?: {
    readonly text: string;
    /** It allows more, for use with a validator. */
    readonly relaxed: Bundle | undefined;
    /** The most values that one test has. */
    readonly maxValues: number;
  };
}

/** What is known about a problem's inputs. */
export interface InputKnowledge {
  readonly format: InputFormat | undefined;
  /** Why there is no format, if there are tests. */
  readonly unexplained?: Unexplained | undefined;
  /** With a written format, only the tests that need no generating. */
  readonly tests: readonly (StoredTest | Test)[];
  /** Given if the inputs must lie in one subtask. The format and the tests are then that subtask's. */
  readonly subtask?: KnownSubtask | undefined;
}

export interface KnownSubtask {
  readonly name: string;
  /** The problem's format, with the subtask's condition. */
  readonly restricted?: Bundle | undefined;
  /** Only the generators that these select make its inputs, which can't be shrunk. */
  readonly patterns?: readonly string[] | undefined;
  /** Where below data/ a new test of it belongs, if that matters. */
  readonly folder?: string | undefined;
  /** Only the problem's input validators can tell that an input lies in it. */
  readonly needsValidator?: boolean;
}

export function toInputFormat(inference: Inference): InputFormat | undefined {
  if (inference.format === null) return undefined;
  const { format: text, maxValues } = inference;
  const relaxed = inference.relaxed === text ? undefined : createNotationBundle(inference.relaxed, INFERRED_SOURCE);
  return { bundle: createNotationBundle(text, INFERRED_SOURCE), inferred: { text, relaxed, maxValues } };
}

/** `notation` replaces the problem's format. */
export async function learnInputs(tools: ProblemTools, notation: string | undefined): Promise<InputKnowledge> {
  const { io, origin, tests: sources } = tools.problem;
  const bundle = notation === undefined ? await tools.format() : createNotationBundle(notation);
  const hasTests = sources.stored.length + sources.scripted.length + sources.generators.length > 0;
  if (bundle || !hasTests || origin.format === 'none' || io.kind === 'interactive')
    return { format: bundle && { bundle }, tests: sources.stored };
  const tests = await listAvailableTests(tools);
  const inference = await inferProblemFormat(tools, tests);
  return { format: toInputFormat(inference), unexplained: inference.format === null ? inference : undefined, tests };
}

export function describeUnexplained({ test, line, reason }: Unexplained): string {
  return `no format fits all the tests: on line ${line} of test ${test}, ${reason}`;
}

/** The tests in order of size. */
export function sortBySize<Some extends StoredTest>(tests: readonly Some[]): (Some & { size: number })[] {
  return tests.map((test) => ({ ...test, size: tryStat(test.input)?.size ?? 0 })).sort((a, b) => a.size - b.size);
}

/** The different inputs of the small tests, in order of size. */
export function readSmallInputs({ workspace }: ProblemTools, tests: readonly StoredTest[]): string[] {
  const small = sortBySize(tests).filter(({ size }) => size > 0 && size <= MAX_MUTATED_BYTES);
  const texts = small
    .slice(0, MAX_MUTATED_TESTS)
    .map(({ input }) => contentToString(readTestFile(input, workspace.cache.scratch)));
  return [...new Set(texts)];
}
