/** An interactive package shows its samples as dialogues, which are recorded from an accepted submission. */
import { KIB } from '../bounds.js';
import { caseOf } from '../judge/check.js';
import { sourceOf } from '../judge/example.js';
import type { Turn } from '../judge/examiner.js';
import { interactionOf } from '../judge/interaction/interaction.js';
import { Transcript } from '../judge/interaction/transcript.js';
import { runLimitsOf } from '../judge/run-limits.js';
import { Runner } from '../judge/runner.js';
import { buildSubmission } from '../judge/submission.js';
import type { ProblemCode } from '../problem/code/problem-code.js';
import { mustPass } from '../problem/expectation.js';
import { examplesIn } from '../problem/icpc/examples.js';
import { CompileError } from '../program/compile.js';
import type { Program } from '../program/launch.js';
import type { Draft } from './draft.js';
import type { PlacedTests } from './tests.js';

const LONGEST = { lines: 1000, characters: 64 * KIB };

async function acceptedProgram(code: ProblemCode): Promise<Program | undefined> {
  for (const example of (code.problem.examples ?? examplesIn(code.problem.folder)).filter(mustPass)) {
    const file = await sourceOf(code, example);
    try {
      if (typeof file !== 'string') return await buildSubmission(code, file);
    } catch (error) {
      if (!(error instanceof CompileError)) throw error;
    }
  }
  return undefined;
}

export async function addDialogues(draft: Draft, code: ProblemCode, samples: PlacedTests): Promise<void> {
  const { workspace, problem } = code;
  if (problem.check.kind !== 'interactor') return;
  const interaction = await interactionOf(code, problem.check, runLimitsOf(problem.limits).wallMs);
  const program = await acceptedProgram(code);
  for (const [stem, test] of samples) {
    const sample = caseOf(test, workspace.cache.scratch);
    let transcript = new Transcript();
    const recorder = {
      isInteractive: true,
      attempt: (turn: Turn) => interaction.record(turn, (transcript = new Transcript(LONGEST))),
    };
    const result = program && (await new Runner(workspace, program, problem.limits, recorder).judge(() => sample));
    if (result?.verdict !== 'AC' || transcript.isCut) {
      const cause = result?.verdict === 'AC' ? `it has over ${LONGEST.lines} lines` : 'no submission passed it here';
      draft.notes.push(`${test.name} has no dialogue to show, since ${cause}.`);
      continue;
    }
    draft.add(`${stem}.interaction`, transcript.toString({ judge: '<', program: '>' }));
    if (draft.format === 'legacy') continue;
    draft.add(`${stem}.in.download`, sample.input);
    draft.add(`${stem}.ans.download`, sample.answer);
  }
}
