import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MAX } from '../base/limits.js';
import { saveContent } from '../base/content.js';
import { UsageError } from '../base/errors.js';
import { inOrder } from '../base/in-order.js';
import { displayPath } from '../base/paths.js';
import { digest, digestContent } from '../cache/cache.js';
import { type Generator, generatorOf, type PlannedTest } from './generator.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import { type Reference, referenceOf } from './reference.js';
import { scriptOf } from './script.js';
import type { GeneratorFile, Problem, ScriptedTest, StoredTest, Test } from '../problem/problem.js';
import { readTestFile } from '../base/test-file.js';

const INDEX_NAME = 'tests.json';

export interface TestOptions {
  readonly samples?: boolean | undefined;
  /** Called only for tests that are not in the cache. */
  readonly onGenerate?: (done: number, total: number) => void;
}

async function withAnswer(
  { workspace }: ProblemTools,
  reference: Reference,
  test: StoredTest,
  onRun: () => void,
): Promise<Test> {
  const { cache } = workspace;
  const input = readTestFile(test.input, cache.scratch);
  const folder = await cache.entry('answers', digest(reference.key, digestContent(input)), async (draft) => {
    const answer = await reference.answer(input, test.name);
    saveContent(answer, join(draft, 'answer'));
    cache.scratch.release(answer);
    onRun();
  });
  cache.scratch.release(input);
  return { ...test, answer: join(folder, 'answer') };
}

/** The tests that the problem lists one by one, with the inputs and answers that it leaves to be made. */
async function listedTests(code: ProblemTools, { samples, onGenerate }: TestOptions): Promise<Test[]> {
  const { stored, scripted = [] } = code.problem;
  const listed: (StoredTest | ScriptedTest)[] = [...stored];
  for (const test of scripted) listed.splice(test.number - 1, 0, test);
  const wanted = listed.filter(({ isSample }) => isSample || !samples);
  if (wanted.every((test) => 'input' in test && test.answer !== undefined)) return wanted as Test[];
  const tests: Test[] = [];
  const onRun = (): void => onGenerate?.(tests.length, wanted.length);
  const make = scriptOf(code, onRun);
  let reference: Promise<Reference> | undefined;
  const whole = inOrder(wanted, code.workspace.tools.size, async (next) => {
    const test = 'input' in next ? next : await make(next);
    return test.answer === undefined
      ? withAnswer(code, await (reference ??= referenceOf(code)), test, onRun)
      : (test as Test);
  });
  for await (const test of whole) tests.push(test);
  return tests;
}

interface Batch {
  readonly file: GeneratorFile;
  readonly generator: Generator;
  readonly key: string;
  readonly missing: readonly PlannedTest[];
}

async function batchOf(code: ProblemTools, file: GeneratorFile): Promise<Batch> {
  const [generator, reference] = await Promise.all([generatorOf(code, file), referenceOf(code)]);
  const key = digest(generator.key, reference.key);
  return {
    file,
    generator,
    key,
    missing: code.workspace.cache.has('tests', key) ? [] : await generator.plan(),
  };
}

async function generated(
  code: ProblemTools,
  { file, generator, key, missing }: Batch,
  onTest: () => void,
): Promise<Test[]> {
  const reference = await referenceOf(code);
  const folder = await code.workspace.cache.entry('tests', key, async (draft) => {
    const made = inOrder(missing.entries(), code.workspace.tools.size, async ([index, { name }]) => {
      const input = await generator.make(name);
      return { index, input, answer: await reference.answer(input, `${file.name}/${name}`) };
    });
    for await (const { index, input, answer } of made) {
      saveContent(input, join(draft, `${index}.in`));
      saveContent(answer, join(draft, `${index}.ans`));
      code.workspace.cache.scratch.release(input, answer);
      onTest();
    }
    writeFileSync(join(draft, INDEX_NAME), JSON.stringify(missing));
  });
  return (JSON.parse(readFileSync(join(folder, INDEX_NAME), 'utf8')) as PlannedTest[]).map(
    ({ name, catches }, index) => ({
      name: `${file.name}/${name}`,
      isSample: false,
      input: join(folder, `${index}.in`),
      answer: join(folder, `${index}.ans`),
      generator: file.path,
      catches,
    }),
  );
}

/** A verdict on the samples alone must not pass for one on the problem. */
export function requireComplete({ incomplete }: Problem): void {
  if (incomplete !== undefined) throw new UsageError(`${incomplete} With --samples, only the samples are judged.`);
}

/** A problem's tests in order. What is not stored comes from the cache, or is generated into it. */
export async function testsOf(code: ProblemTools, options: TestOptions = {}): Promise<Test[]> {
  const { samples, onGenerate } = options;
  const { folder, stored, generators } = code.problem;
  if (!samples) requireComplete(code.problem);
  const answered = await listedTests(code, options);
  const batches = await Promise.all((samples ? [] : generators).map((file) => batchOf(code, file)));
  const total = batches.reduce((sum, { missing }) => sum + missing.length, 0);
  if (stored.length + total > MAX.tests)
    throw new UsageError(`${displayPath(folder)}: more than the limit of ${MAX.tests} tests`);
  const groups = [answered];
  let done = 0;
  for (const batch of batches) groups.push(await generated(code, batch, () => onGenerate?.(++done, total)));
  const tests = groups.flat();
  if (tests.length > 0) return tests;
  throw new UsageError(
    `${displayPath(folder)}: ${samples ? 'no samples. A sample has the word "sample" in its name or folder.' : 'no tests'}`,
  );
}
