import { resolve } from 'node:path';
import { digest } from '../cache/cache.js';
import type { JudgingOptions } from '../judge/options.js';
import { ProblemJudge } from '../judge/problem-judge.js';
import type { JudgeEvent, Result } from '../judge/result.js';
import { deriveTimeLimit } from '../judge/time-limit.js';
import { readSources } from '../program/build.js';
import type { Language } from '../program/language.js';
import type { SourceFile } from '../program/source-file.js';
import { findToolchain } from '../program/toolchain.js';
import { computeGrundyKey } from '../reuse/grundy-key.js';
import { computeProblemKey, type ProblemKey } from '../reuse/problem-key.js';
import { buildSubmission, createSubmissionBuildOptions } from '../run/build-submission.js';
import { requireComplete } from '../testset/collect-tests.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import { forgetResult, type Inputs, isSame, listFilesRead, recallResult, rememberResult } from './result-cache.js';

type Emit = (event: JudgeEvent) => void;

export interface SuiteResult extends Result {
  /** It is an earlier result, and nothing was run. */
  readonly cached?: true;
}

export interface CachingOptions extends Pick<JudgingOptions, 'all' | 'samples' | 'debug' | 'first'> {
  /** Runs a source even if it has an accepted result. */
  readonly force?: boolean | undefined;
  /** Is told of each file that a result depends on, before the judging starts. */
  readonly onDependencies?: ((paths: readonly string[]) => void) | undefined;
}

/** A language object lives for one run of a suite, so a compiler that is replaced between runs is noticed. */
const compilerKeys = new WeakMap<Language, Promise<string>>();

function computeCompilerKey(language: Language): Promise<string> {
  const key =
    compilerKeys.get(language) ?? findToolchain(language).then((found) => digest(language, found.fingerprint));
  compilerKeys.set(language, key);
  return key;
}

/** Judges sources on one problem, unless they were accepted before and nothing has changed. */
export class CachingJudge {
  readonly #key: string;
  #judge: Promise<ProblemJudge> | undefined;

  private constructor(
    private readonly tools: ProblemTools,
    private readonly problemKey: ProblemKey,
    private readonly options: CachingOptions,
    private readonly emit: Emit,
  ) {
    const { samples = false, debug = false } = options;
    this.#key = digest(computeGrundyKey(tools.workspace), problemKey.key, samples, debug);
  }

  /** `emit` is for the progress of preparing the problem. */
  static async open(tools: ProblemTools, options: CachingOptions, emit: Emit): Promise<CachingJudge> {
    if (!options.samples) requireComplete(tools.problem);
    const problemKey = await computeProblemKey(tools);
    options.onDependencies?.(problemKey.files);
    return new CachingJudge(tools, problemKey, options, emit);
  }

  /** `batch` are all the sources of the suite. */
  async judge(file: SourceFile, batch: readonly SourceFile[], emit: Emit): Promise<SuiteResult> {
    const { cache } = this.tools.workspace;
    const inputs = await this.#readInputs(file);
    const earlier = this.options.force ? undefined : recallResult(cache, inputs);
    if (earlier) return { ...earlier, submission: file.path, cached: true };
    const { all, samples, debug, first } = this.options;
    this.#judge ??= deriveTimeLimit(this.tools, this.emit).then(
      (timed) => new ProblemJudge(timed, { all, samples, debug, first }, this.emit),
    );
    const result = await (await this.#judge).judge(file, emit, batch);
    if (result.verdict === 'AC') await this.#remember(file, inputs, result);
    else if (result.verdict !== 'JE') forgetResult(cache, inputs);
    return result;
  }

  async #readInputs(file: SourceFile): Promise<Inputs> {
    const compiler = await computeCompilerKey(file.language);
    const { files, origins, ...layout } = readSources(file, createSubmissionBuildOptions(this.tools, file));
    this.options.onDependencies?.([...(origins?.values() ?? [])]);
    const source = digest(resolve(file.path), file.language.compile, file.language.flags);
    return { source, settings: digest(this.#key, compiler, layout, [...files.keys()]), files };
  }

  /** If a file was saved during the judging, the result may be for either version, and is not kept. */
  async #remember(file: SourceFile, inputs: Inputs, result: Result): Promise<void> {
    const { cache } = this.tools.workspace;
    if ((await computeProblemKey(this.tools)).key !== this.problemKey.key) return;
    if (!isSame(inputs, await this.#readInputs(file))) return;
    const program = await buildSubmission(this.tools, file);
    // A build with sanitizers defines other macros, and so may read other files.
    const names = this.options.debug ? [...inputs.files.keys()] : listFilesRead(program, inputs);
    cache.release(program.folder);
    rememberResult(cache, inputs, names, result);
  }
}
