/** Judges every test of a library, each on the problem that it names, in one workspace. */
import { relative, resolve } from 'node:path';
import { CancelledError, JudgeError, UsageError } from '../base/errors.js';
import { inOrder, inOrderWithEvents } from '../base/in-order.js';
import { displayPath, tryRealPath, tryStat } from '../base/paths.js';
import type { JudgeEvent } from '../judge/result.js';
import { summarizeError } from '../judge/summary.js';
import { checkBuildFlags } from '../program/build-flags.js';
import { CompileError } from '../program/compile.js';
import { streamEvents } from '../program/events.js';
import type { SourceFile } from '../program/source-file.js';
import type { Workspace, WorkspaceOptions } from '../program/workspace.js';
import type { Overrides } from '../readers/overrides.js';
import { listUnknownAttributes } from './attributes.js';
import type { CachingOptions, SuiteResult } from './caching-judge.js';
import { type Candidate, discover, listSourceExtensions } from './discover.js';
import { Environments } from './environments.js';
import { ProblemFinder } from './find-problem.js';
import { listConfigPaths, readLibraryConfig } from './library-config.js';
import { OpenProblems } from './open-problems.js';
import { type Library, type Plan, planTest } from './plan.js';
import { refuseProjectBuild, UnsupportedError } from './unsupported.js';

export interface SuiteOptions extends WorkspaceOptions, CachingOptions, Pick<Overrides, 'timeLimit' | 'memoryLimit'> {
  /** The folder in which Library Checker's problems are looked up. */
  readonly problems?: string | undefined;
  /** Chooses the tests to judge, by their paths from the library's folder. */
  readonly selects?: ((path: string) => boolean) | undefined;
  /** Skips a test that needs what Grundy lacks, which is otherwise a JE. */
  readonly skipUnsupported?: boolean | undefined;
  /** Is told in which folders, and with which extensions, a new file could matter. */
  readonly onFolders?: ((folders: readonly string[], extensions: readonly string[]) => void) | undefined;
}

export interface SkippedTest {
  readonly submission: string;
  readonly reason: string;
}

/** Each test ends with one of these, in order of their paths. */
export type Outcome =
  | { readonly type: 'judged'; readonly result: SuiteResult; readonly isUnsupported: boolean }
  | ({ readonly type: 'skipped' } & SkippedTest);

export type SuiteEvent = JudgeEvent | Outcome;

type Emit = (event: SuiteEvent) => void;
type PlannedTest = Candidate & { readonly plan: Exclude<Plan, { kind: 'none' }> | Error };

/** One test's trouble must not stop the others. */
function requireOwnFault(error: unknown): Error {
  const isOwn = error instanceof UsageError || error instanceof JudgeError || error instanceof CompileError;
  if (!isOwn || error instanceof CancelledError) throw error;
  return error;
}

function describeFault({ path, language, comments, macros }: Candidate, error: Error, options: SuiteOptions): Outcome {
  const isUnsupported = error instanceof UnsupportedError;
  if (isUnsupported && options.skipUnsupported) return { type: 'skipped', submission: path, reason: error.message };
  const problem = comments.get('PROBLEM') ?? comments.get('LOCALCASE') ?? macros.get('PROBLEM') ?? '';
  const result = { problem, submission: path, language: language?.id ?? '', ...summarizeError(error, [], undefined) };
  return { type: 'judged', result, isUnsupported };
}

async function planTests(
  workspace: Workspace,
  folder: string,
  options: SuiteOptions,
  emit: Emit,
): Promise<PlannedTest[]> {
  const warn = (message: string): void => emit({ type: 'warning', message });
  const top = resolve(folder);
  const problems = options.problems === undefined ? undefined : resolve(options.problems);
  options.onDependencies?.(listConfigPaths(top));
  const config = await readLibraryConfig(top);
  const rules = {
    languages: workspace.languages,
    extensions: [...config.unsupportedKeys.keys()],
    readsMacros: config.readsMacros,
    excluded: [workspace.cache.path, (problems && tryRealPath(problems)) ?? []].flat(),
  };
  const { candidates, folders } = discover(folder, rules);
  options.onFolders?.(folders, listSourceExtensions(rules));
  const library: Library = {
    workspace,
    config,
    environments: new Environments(top, config, options, warn),
    problems: new ProblemFinder(top, problems),
  };
  const selected = candidates.filter(({ path }) => options.selects?.(relative(folder, path)) ?? true);
  const planned = inOrder(selected, workspace.createBuildWindow(), async (candidate) => ({
    candidate,
    plan: await planTest(library, candidate).catch(requireOwnFault),
  }));
  const tests: PlannedTest[] = [];
  for await (const { candidate, plan } of planned) {
    const { path, comments, needsPreprocessor, macros } = candidate;
    for (const name of listUnknownAttributes(comments)) warn(`${path}: the attribute ${name} is unknown`);
    if (plan instanceof Error || plan.kind !== 'none') tests.push({ ...candidate, plan });
    else if (needsPreprocessor && macros.size === 0) warn(`${path}: it is named as a test, but names no problem`);
  }
  return tests;
}

/** A source that is built in several ways must pass with each. */
async function judgeBuilds(
  files: readonly SourceFile[],
  judge: (file: SourceFile) => Promise<SuiteResult>,
  emit: Emit,
): Promise<SuiteResult> {
  const results: SuiteResult[] = [];
  for (const file of files) {
    const result = await judge(file);
    if (result.verdict !== 'AC') {
      const { compile = [], flags = [] } = file.language;
      const message = `${file.path} passes with the first compiler, but not with ${[compile[0], ...flags].join(' ')}`;
      if (results.length > 0) emit({ type: 'warning', message });
      return result;
    }
    results.push(result);
  }
  return results.find(({ cached }) => !cached) ?? (results[0] as SuiteResult);
}

function requireFolder(path: string | undefined): void {
  if (path !== undefined && !tryStat(path)?.isDirectory())
    throw new UsageError(`${path}: ${tryStat(path) ? 'not a' : 'no such'} folder`);
}

/** Throws a `UsageError` if the folder has no tests. A test that can't be judged gets JE, with the reason. */
export function judgeSuite(folder: string, options: SuiteOptions): AsyncGenerator<SuiteEvent, void> {
  for (const path of [folder, options.problems]) requireFolder(path);
  checkBuildFlags(options, []);
  return streamEvents(options, [], async (workspace, emit: Emit) => {
    const tests = await planTests(workspace, folder, options, emit);
    if (tests.length === 0) {
      const advice = 'A test names its problem, as in #define PROBLEM "nim" or // verification-helper: PROBLEM nim';
      const reason = options.selects ? 'none of its tests was selected' : `it has no tests. ${advice}`;
      throw new UsageError(`${displayPath(resolve(folder))}: ${reason}`);
    }
    const plans = tests.flatMap(({ plan }) => (plan instanceof Error || plan.kind === 'skip' ? [] : plan));
    const batch = plans.flatMap(({ files }) => files);
    const targets = plans.map(({ target }) => target);
    const problems = new OpenProblems(workspace, targets, options, emit);
    const outcomes = inOrderWithEvents(tests, workspace.createBuildWindow(), emit, async (test, emitInTurn) => {
      const { path, plan } = test;
      if (plan instanceof Error) return describeFault(test, plan, options);
      if (plan.kind === 'skip') return { type: 'skipped', submission: path, reason: plan.reason } as const;
      try {
        const result = await problems.use(plan.target, (judge) =>
          judgeBuilds(plan.files, (file) => judge.judge(file, batch, emitInTurn), emitInTurn),
        );
        if (result.verdict === 'CE') refuseProjectBuild(folder, result);
        return { type: 'judged', result, isUnsupported: false } as const;
      } catch (error) {
        return describeFault(test, requireOwnFault(error), options);
      }
    });
    for await (const outcome of outcomes) emit(outcome);
  });
}
