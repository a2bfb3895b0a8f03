/** Records the `.interaction` file of each sample of an interactive problem, by running an accepted submission. */
import { KIB } from '../base/limits.js';
import { NO_CHECK } from '../problem/check.js';
import { buildAcceptedSolution } from '../run/solutions.js';
import { Submission } from '../run/submission.js';
import { openTaskType } from '../run/task-type.js';
import { loadTest } from '../testset/test-set.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import { Transcript } from '../tools/thread/transcript.js';
import type { Draft } from './draft.js';
import type { TestFolder } from './layout.js';

const MAX_TRANSCRIPT = { lines: 1000, characters: 64 * KIB };

export async function addSampleInteractions(draft: Draft, tools: ProblemTools, samples: TestFolder): Promise<void> {
  const { workspace, problem } = tools;
  const { io } = problem;
  if (io.kind !== 'interactive') return;
  const taskType = await openTaskType(tools, { io, check: NO_CHECK });
  const solution = await buildAcceptedSolution(tools);
  const submission =
    'file' in solution ? await Submission.open(tools, solution.file, Promise.resolve(taskType)) : undefined;
  const createTranscript = (): Transcript => new Transcript(MAX_TRANSCRIPT);
  for (const [name, test] of samples.tests) {
    const stem = `data/${samples.path}/${name}`;
    const sample = loadTest(test, workspace.cache.scratch);
    const evaluation = await submission?.runner.evaluate(sample, { createTranscript });
    const transcript = evaluation?.decision.verdict === 'AC' ? evaluation.facts.transcript : undefined;
    if (!transcript || transcript.isCut) {
      const cause = transcript ? `it has over ${MAX_TRANSCRIPT.lines} lines` : 'no submission passed it here';
      draft.notes.push(`${test.name} has no dialogue to show, since ${cause}.`);
      continue;
    }
    draft.add(`${stem}.interaction`, transcript.toString({ judge: '<', program: '>' }));
    if (draft.format === 'legacy') continue;
    draft.add(`${stem}.in.download`, sample.input);
    draft.add(`${stem}.ans.download`, sample.answer);
  }
}
