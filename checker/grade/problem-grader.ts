import { UsageError } from '../base/errors.js';
import { displayPath } from '../base/paths.js';
import { ProblemJudge } from '../judge/problem-judge.js';
import { createResultHeading, type JudgeEvent, type Result } from '../judge/result.js';
import { summarizeError } from '../judge/summary.js';
import { readSources } from '../program/build.js';
import { applyBuildFlags } from '../program/build-flags.js';
import { CompileError } from '../program/compile.js';
import { languageByExtension, type SourceFile } from '../program/source-file.js';
import { createSubmissionBuildOptions } from '../run/build-submission.js';
import { canShrink, shrinkFailedTest } from '../stress/failed-test.js';
import { identifySource } from '../tools/identify-source.js';
import type { ProblemTools } from '../tools/problem-tools.js';

type Emit = (event: JudgeEvent) => void;

/** Judges a class's sources for one problem. Nothing that is wrong with one source stops the others. */
export class ProblemGrader {
  readonly #judge: ProblemJudge;

  constructor(
    readonly tools: ProblemTools,
    all: boolean | undefined,
    private readonly emit: Emit,
  ) {
    // Without points of its own, every test counts by itself.
    this.#judge = new ProblemJudge(
      tools,
      { all: all === true || !tools.problem.scoring, warnsOfSubtaskFaults: true },
      emit,
    );
  }

  /** `others` are all the class's sources, which this one may not import. */
  async judge(file: SourceFile, others: readonly SourceFile[]): Promise<Result> {
    let identified: SourceFile;
    try {
      identified = this.#identify(file.path);
      readSources(identified, createSubmissionBuildOptions(this.tools, identified, { others }));
    } catch (error) {
      if (!(error instanceof UsageError || error instanceof CompileError)) throw error;
      const summary = summarizeError(new CompileError(error.message), [], undefined);
      return { ...createResultHeading(this.tools.problem, file), ...summary };
    }
    return this.#judge.judge(identified, this.emit, others);
  }

  /** The first of these programs that is accepted. Each of the others gets a warning. */
  async chooseReference(paths: readonly string[]): Promise<string | undefined> {
    for (const path of paths) {
      const { verdict } = await this.#judge.judge(this.#identify(path));
      if (verdict === 'AC') return path;
      this.emit({
        type: 'warning',
        message: `${displayPath(path)} is not used as a reference, since it gets ${verdict}`,
      });
    }
    return undefined;
  }

  /** The result with its smallest failing input, if one can be found. */
  async shrink(result: Result, others: readonly SourceFile[], reference: string | undefined): Promise<Result> {
    const test = canShrink(this.tools.problem, result, reference) && (await this.#judge.findFailedTest(result));
    if (!test) return result;
    const file = this.#identify(result.submission);
    return {
      ...result,
      ...(await shrinkFailedTest(this.tools, { file, test, result }, { others, reference }, this.emit)),
    };
  }

  /** Only the extension tells the language, so that an executable can't be handed in as a source. */
  #identify(path: string): SourceFile {
    const { languages, options } = this.tools.workspace;
    const file = identifySource(this.tools.problem, path, languages, languageByExtension(languages, path)?.id);
    return applyBuildFlags(file, options);
  }
}
