/** Gives every test an input file and an answer file, by running the generators and the reference as needed. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { saveContent } from '../base/content.js';
import { UsageError } from '../base/errors.js';
import { inOrder, keepBusy } from '../base/in-order.js';
import { MAX } from '../base/limits.js';
import { displayPath } from '../base/paths.js';
import { openTestFile, readTestFile } from '../base/test-file.js';
import { digest } from '../cache/cache.js';
import { digestFile } from '../cache/file-digest.js';
import type { Problem } from '../problem/problem.js';
import type { GeneratorFile, ScriptedTest, StoredTest, Test } from '../problem/tests.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import type { PlannedTest } from '../tools/thread/operations.js';
import { type Generator, openGenerator } from './generator.js';
import { findValidCopy, requireHash } from './hashes.js';
import { openReference, type Reference } from './reference.js';
import { createScriptRunner } from './script.js';

const INDEX_NAME = 'tests.json';

export type CollectedTest = Omit<Test, 'limits' | 'groups' | 'scoring'>;

export interface CollectOptions {
  /** Only the samples. */
  readonly samples?: boolean | undefined;
  /** Called only for tests that are not in the cache. */
  readonly onGenerate?: (done: number, total: number) => void;
}

/** The tests of one file of generators, which the cache keeps as one entry. */
interface Batch {
  readonly file: GeneratorFile;
  readonly generator: Generator;
  readonly reference: Reference;
  readonly key: string;
  /** Empty if the cache has them. */
  readonly missing: readonly PlannedTest[];
}

/** A verdict on the samples alone must not be taken for a verdict on the problem. */
export function requireComplete({ tests: { incomplete } }: Problem): void {
  if (incomplete !== undefined) throw new UsageError(`${incomplete} With --samples, only the samples are judged.`);
}

export async function collectTests(tools: ProblemTools, options: CollectOptions): Promise<CollectedTest[]> {
  const { samples, onGenerate } = options;
  const { folder, tests: sources } = tools.problem;
  if (!samples) requireComplete(tools.problem);
  let reference: Promise<Reference> | undefined;
  const getReference = (): Promise<Reference> => (reference ??= openReference(tools));

  const parts = [await completeListedTests(tools, getReference, options)];
  const files = samples ? [] : sources.generators;
  const batches = await Promise.all(files.map((file) => planBatch(tools, file, getReference())));
  const total = batches.reduce((sum, { missing }) => sum + missing.length, 0);
  if (sources.stored.length + total > MAX.tests)
    throw new UsageError(`${displayPath(folder)}: more than the limit of ${MAX.tests} tests`);
  let done = 0;
  for (const batch of batches) parts.push(await generateBatch(tools, batch, () => onGenerate?.(++done, total)));

  const tests = parts.flat();
  if (tests.length > 0) return tests;
  const rule =
    tools.problem.origin.format === 'hydro'
      ? 'Hydro keeps them only in the statement.'
      : 'A sample has the word "sample" in its name or folder.';
  const reason = samples ? `no samples. ${rule}` : 'no tests';
  throw new UsageError(`${displayPath(folder)}: ${reason}`);
}

/** The tests that the problem lists one by one. Their inputs or answers may still have to be made. */
export function listTestsInOrder({ tests: { stored, scripted } }: Problem): (StoredTest | ScriptedTest)[] {
  const listed: (StoredTest | ScriptedTest)[] = [...stored];
  for (const test of scripted) listed.splice(test.number - 1, 0, test);
  return listed;
}

async function completeListedTests(
  tools: ProblemTools,
  getReference: () => Promise<Reference>,
  { samples, onGenerate }: CollectOptions,
): Promise<CollectedTest[]> {
  const wanted = listTestsInOrder(tools.problem).filter(({ isSample }) => isSample || !samples);
  if (wanted.every((test) => 'input' in test && test.answer !== undefined)) return wanted as CollectedTest[];

  const { cache } = tools.workspace;
  const tests: CollectedTest[] = [];
  const onRun = (): void => onGenerate?.(tests.length, wanted.length);
  const runScript = createScriptRunner(tools, onRun);
  const completed = inOrder(wanted, keepBusy(tools.workspace.jobs), async (next) => {
    const { hashes } = next;
    const copy = findValidCopy(cache, hashes?.input);
    const test = 'input' in next ? next : copy === undefined ? await runScript(next) : { ...next, input: copy };
    requireHash(cache, test.input, hashes?.input, 'input' in next ? next.input : next.generator);
    const answer =
      test.answer ??
      findValidCopy(cache, hashes?.answer) ??
      (await computeAnswer(tools, await getReference(), test, onRun));
    requireHash(cache, answer, hashes?.answer, tools.problem.reference?.path ?? answer);
    return { ...test, answer };
  });
  for await (const test of completed) tests.push(test);
  return tests;
}

/** Returns the path of the answer. */
async function computeAnswer(
  { workspace: { cache } }: ProblemTools,
  reference: Reference,
  test: StoredTest,
  onRun: () => void,
): Promise<string> {
  // This refuses a file that is no test, such as a pipe, before it is hashed.
  openTestFile(test.input);
  const folder = await cache.entry('answers', digest(reference.key, digestFile(cache, test.input)), async (draft) => {
    const input = readTestFile(test.input, cache.scratch);
    const answer = await reference.answer(input, test.name);
    saveContent(answer, join(draft, 'answer'));
    cache.scratch.release(input, answer);
    onRun();
  });
  return join(folder, 'answer');
}

async function planBatch(tools: ProblemTools, file: GeneratorFile, opening: Promise<Reference>): Promise<Batch> {
  const [generator, reference] = await Promise.all([openGenerator(tools, file), opening]);
  const key = digest(generator.key, reference.key);
  const missing = tools.workspace.cache.has('tests', key) ? [] : await generator.plan();
  return { file, generator, reference, key, missing };
}

async function generateBatch({ workspace }: ProblemTools, batch: Batch, onTest: () => void): Promise<CollectedTest[]> {
  const { file, generator, reference, key, missing } = batch;
  const folder = await workspace.cache.entry('tests', key, async (draft) => {
    const generated = inOrder(missing.entries(), workspace.jobs, async ([index, { name }]) => {
      const input = await generator.generate(name);
      return { index, input, answer: await reference.answer(input, `${file.name}/${name}`) };
    });
    for await (const { index, input, answer } of generated) {
      saveContent(input, join(draft, `${index}.in`));
      saveContent(answer, join(draft, `${index}.ans`));
      workspace.cache.scratch.release(input, answer);
      onTest();
    }
    writeFileSync(join(draft, INDEX_NAME), JSON.stringify(missing));
  });
  const index = JSON.parse(readFileSync(join(folder, INDEX_NAME), 'utf8')) as PlannedTest[];
  return index.map(({ name, catches }, number) => ({
    name: `${file.name}/${name}`,
    isSample: false,
    input: join(folder, `${number}.in`),
    answer: join(folder, `${number}.ans`),
    generator: file.path,
    catches,
  }));
}
