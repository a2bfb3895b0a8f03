/**
 * `--debug` runs each test twice. The usual build gives the verdict, the time and the memory, so the sanitizers'
 * overhead can't fail a test. The build with sanitizers can only add a fault.
 */
import { JudgeError } from '../base/errors.js';
import type { Limits } from '../problem/limits.js';
import { CompileError } from '../program/compile.js';
import type { Program } from '../program/launch.js';
import { withSanitizers } from '../program/sanitizers.js';
import type { SourceFile } from '../program/source-file.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import { buildSubmission, type SubmissionBuildOptions } from './build-submission.js';
import type { TestResult } from './result.js';
import { parseSanitizerReport } from './sanitizer-report.js';

const TIME_FACTOR = 5;
const MEMORY_FACTOR = 3;
const SANITIZER_MIB = 256;

export function addSanitizerAllowance(limits: Limits): Limits {
  return {
    ...limits,
    timeSeconds: TIME_FACTOR * limits.timeSeconds,
    memoryMib: MEMORY_FACTOR * limits.memoryMib + SANITIZER_MIB,
  };
}

/** Undefined for a language with no sanitizers. Await the usual build first: a failure here is then not the source's. */
export async function buildWithSanitizers(
  tools: ProblemTools,
  file: SourceFile,
  options: SubmissionBuildOptions,
): Promise<Program | undefined> {
  const language = withSanitizers(file.language);
  try {
    return language && (await buildSubmission(tools, { ...file, language }, options));
  } catch (error) {
    throw error instanceof CompileError
      ? new JudgeError(`it does not build with the sanitizers, which need libasan and libubsan:\n${error.message}`)
      : error;
  }
}

/** `program` is the build with sanitizers, and `path` the submission's source. */
export function addSanitizerFinding(
  usual: TestResult,
  sanitized: TestResult,
  program: Program,
  path: string,
): TestResult {
  const { verdict, stderr = '' } = sanitized;
  if (verdict === 'AC' || usual.verdict === 'JE') return usual;
  const fault = verdict === 'RTE' && parseSanitizerReport(stderr, program, path);
  if (!fault) return verdict === 'WA' || usual.verdict !== 'AC' ? usual : { ...usual, unchecked: true };
  const { cpuMs, wallMs, memoryKb } = usual;
  return { ...sanitized, cpuMs, wallMs, memoryKb, ...fault };
}
