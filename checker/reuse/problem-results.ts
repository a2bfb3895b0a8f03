/**
 * The results that are kept for one problem, test by test. A program counts by the key of its build, which covers the
 * sources, headers, flags and compiler that it was really made from. Any other file counts by its contents.
 */
import { cpus } from 'node:os';
import { JudgeError } from '../base/errors.js';
import { VERIFIED_KIND } from '../cache/budget.js';
import { digest } from '../cache/cache.js';
import type { Code } from '../problem/code.js';
import { listJudgingCode } from '../problem/problem.js';
import type { Test } from '../problem/tests.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import { toToolLimits } from '../tools/tool.js';
import { FileSnapshot } from './file-snapshot.js';
import { computeGrundyKey } from './grundy-key.js';
import { listNamedFiles } from './problem-key.js';
import { StoredResults } from './stored-results.js';

/** The parts of a problem that reach a test's result only through the test itself or through a build, if at all. */
const INDIRECT_FIELDS = [
  'id',
  'names',
  'statements',
  'tests',
  'scoring',
  'limits',
  'forcedLimits',
  'timing',
  'reference',
  'solutions',
  'modules',
  'build',
  'validation',
];

async function describeBuiltCode(tools: ProblemTools, { kind, path }: Code): Promise<unknown> {
  try {
    if (kind === 'module') return [(await tools.bundle(path)).key, (await tools.format())?.key];
    return (await tools.program(path)).key;
  } catch (error) {
    if (!(error instanceof JudgeError)) throw error;
    // Whatever needs the code reports this.
    return error.message;
  }
}

/** The limits on the problem's own code, which most changes of the time limit leave as they are. */
export function describeToolLimits({ problem: { limits } }: ProblemTools): unknown {
  return [toToolLimits(limits), limits.toolSeconds, limits.toolMemoryMib, limits.toolOutputMib];
}

export class ProblemResults {
  readonly #files: FileSnapshot;
  readonly #origin: string;
  readonly #stores = new Map<string, StoredResults<unknown>>();
  readonly #testKeys = new WeakMap<Test, string>();

  /** With `force`, earlier results are dropped. Those of work that is interrupted are saved too. */
  constructor(
    private readonly tools: ProblemTools,
    private readonly force = false,
  ) {
    const { workspace, problem } = tools;
    this.#files = new FileSnapshot(workspace.cache);
    // Times from another kind of processor say nothing about this one.
    this.#origin = digest(computeGrundyKey(workspace), cpus()[0]?.model, problem.folder);
    workspace.onClose(() => this.save());
  }

  open<Value>(name: string): StoredResults<Value> {
    let store = this.#stores.get(name);
    if (!store) {
      store = new StoredResults(this.tools.workspace.cache, VERIFIED_KIND, digest(this.#origin, name));
      if (this.force) store.clear();
      this.#stores.set(name, store);
    }
    return store as StoredResults<Value>;
  }

  /** If a file was written after it was hashed, a result may be for either version, so none is kept. */
  save(): void {
    const changed = [...this.#stores.values()].filter(({ isChanged }) => isChanged);
    if (changed.length > 0 && this.#files.isCurrent()) for (const store of changed) store.save();
  }

  digestFile(path: string): string {
    return this.#files.digest(path);
  }

  /** A hash of a part of the problem, with the contents of the files that it names. */
  computeKey(part: unknown): string {
    const contents = listNamedFiles(this.tools.problem, part).map((path) => [path, this.#files.digest(path)]);
    return digest(part, contents);
  }

  /** It leaves out the test's name and place, so a test that is renamed or generated again keeps its results. */
  computeInputKey({ input, settings }: Test): string {
    return digest(this.#files.digest(input), settings && this.computeKey(settings));
  }

  /** The input, the answer and their scoring. */
  computeTestKey(test: Test): string {
    const key =
      this.#testKeys.get(test) ?? digest(this.computeInputKey(test), this.#files.digest(test.answer), test.scoring);
    this.#testKeys.set(test, key);
    return key;
  }

  /** How submissions are run and checked. The same `tools` must then do that, so that the builds are the same. */
  async computeJudgingKey(tools: ProblemTools): Promise<string> {
    const { problem } = tools;
    const direct = Object.entries(problem).filter(([field]) => !INDIRECT_FIELDS.includes(field));
    const named = this.computeKey(Object.fromEntries(direct));
    const code = await Promise.all(listJudgingCode(problem).map((one) => describeBuiltCode(tools, one)));
    return digest(named, code, describeToolLimits(tools));
  }
}
