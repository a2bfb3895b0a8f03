/** References that are one of a package's own solutions. */
import { JudgeError } from '../base/errors.js';
import { makeDeskFolder } from '../run/check/check-directory.js';
import { sourceOf } from '../run/solutions.js';
import { interactionOf } from '../run/interaction/interaction.js';
import { runLimitsOf } from '../run/run-limits.js';
import { Runner } from '../run/runner.js';
import { logIn } from '../judge/stages.js';
import { buildSubmission } from '../run/build-submission.js';
import { displayPath } from '../base/paths.js';
import { digest } from '../cache/cache.js';
import { CompileError } from '../program/compile.js';
import type { Program } from '../program/launch.js';
import { mustBeAccepted } from '../problem/expectation.js';
import type { InteractorFile } from '../problem/problem.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import { programReference } from './program-reference.js';
import type { Reference } from './reference.js';
import { Tool } from '../tools/tool.js';

/** The first that must be accepted, and that can be run here. */
async function solutionOf(code: ProblemTools): Promise<[Tool, Program]> {
  const { workspace, problem } = code;
  const reasons: string[] = [];
  for (const example of (problem.examples ?? []).filter(mustBeAccepted)) {
    const file = await sourceOf(code, example);
    try {
      if (typeof file === 'string') throw new CompileError(file);
      const program = await buildSubmission(code, file);
      return [Tool.of(workspace, problem, file.path, program), program];
    } catch (error) {
      if (!(error instanceof CompileError)) throw error;
      reasons.push(`\n${example.name}: ${error.message}`);
    }
  }
  throw new JudgeError(`${displayPath(problem.folder)}: it has no accepted solution that runs here${reasons[0] ?? ''}`);
}

/** An interactive test's answer is what the interactor writes for the checker when it talks to the solution. */
async function dialogueReference(code: ProblemTools, file: InteractorFile): Promise<Reference> {
  const { workspace, problem } = code;
  const limits = { ...problem.limits, timeSeconds: Math.max(problem.limits.toolSeconds, problem.limits.timeSeconds) };
  const [[solution, program], interactor, examiner] = await Promise.all([
    solutionOf(code),
    code.tool(file.path),
    interactionOf(code, file, runLimitsOf(limits).wallMs),
  ]);
  const runner = new Runner(workspace, program, limits, examiner);
  return {
    key: digest(solution.key, interactor.key),
    async answer(input, name) {
      const feedback = makeDeskFolder(workspace.cache.scratch, 'feedback');
      const { verdict, message } = await runner.judge(() => ({ name, input, answer: Buffer.alloc(0), feedback }));
      if (verdict === 'AC') return logIn(feedback);
      throw new JudgeError(`${displayPath(solution.source)}: it got ${verdict} on test ${name}: ${message}`);
    },
  };
}

export async function solutionReference(code: ProblemTools): Promise<Reference> {
  const { check } = code.problem;
  if (check.kind === 'interactor') return dialogueReference(code, check);
  const [tool] = await solutionOf(code);
  return programReference(code, tool);
}
