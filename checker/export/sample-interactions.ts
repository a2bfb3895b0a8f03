/** Records the `.interaction` file of each sample of an interactive problem, by running an accepted submission. */
import { KIB } from '../base/limits.js';
import { caseOf } from '../run/check/checker.js';
import { sourceOf } from '../run/solutions.js';
import type { Turn } from '../run/execute.js';
import { interactionOf } from '../run/interaction/interaction.js';
import { Transcript } from '../tools/thread/transcript.js';
import { runLimitsOf } from '../run/run-limits.js';
import { Runner } from '../run/runner.js';
import { buildSubmission } from '../run/build-submission.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import { mustBeAccepted } from '../problem/expectation.js';
import { readSolutions } from '../readers/icpc/solutions.js';
import { CompileError } from '../program/compile.js';
import type { Program } from '../program/launch.js';
import type { Draft } from './draft.js';
import type { TestsByPath } from './tests.js';

const MAX_TRANSCRIPT = { lines: 1000, characters: 64 * KIB };

async function buildAcceptedProgram(tools: ProblemTools): Promise<Program | undefined> {
  for (const example of (tools.problem.examples ?? readSolutions(tools.problem.folder)).filter(mustBeAccepted)) {
    const file = await sourceOf(tools, example);
    try {
      if (typeof file !== 'string') return await buildSubmission(tools, file);
    } catch (error) {
      if (!(error instanceof CompileError)) throw error;
    }
  }
  return undefined;
}

export async function addSampleInteractions(draft: Draft, tools: ProblemTools, samples: TestsByPath): Promise<void> {
  const { workspace, problem } = tools;
  if (problem.check.kind !== 'interactor') return;
  const interaction = await interactionOf(tools, problem.check, runLimitsOf(problem.limits).wallMs);
  const program = await buildAcceptedProgram(tools);
  for (const [stem, test] of samples) {
    const sample = caseOf(test, workspace.cache.scratch);
    let transcript = new Transcript();
    const recorder = {
      isInteractive: true,
      attempt: (turn: Turn) => interaction.record(turn, (transcript = new Transcript(MAX_TRANSCRIPT))),
    };
    const result = program && (await new Runner(workspace, program, problem.limits, recorder).judge(() => sample));
    if (result?.verdict !== 'AC' || transcript.isCut) {
      const cause =
        result?.verdict === 'AC' ? `it has over ${MAX_TRANSCRIPT.lines} lines` : 'no submission passed it here';
      draft.notes.push(`${test.name} has no dialogue to show, since ${cause}.`);
      continue;
    }
    draft.add(`${stem}.interaction`, transcript.toString({ judge: '<', program: '>' }));
    if (draft.format === 'legacy') continue;
    draft.add(`${stem}.in.download`, sample.input);
    draft.add(`${stem}.ans.download`, sample.answer);
  }
}
