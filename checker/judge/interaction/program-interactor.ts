import type { Tool } from '../../problem/code/tool.js';
import type { Workspace } from '../../workspace.js';
import { runValidator } from '../program-check.js';
import type { Interactor } from './interactor.js';

/** An ICPC output validator whose stdin and stdout are the submission's stdout and stdin. */
export function programInteractor(
  workspace: Workspace,
  tool: Tool,
  words: readonly string[],
  wallMs: number,
): Interactor {
  return async (test, { toSubmission, fromSubmission }) => {
    const pipes = { stdin: fromSubmission.path, stdout: toSubmission.path };
    const { rejection, run } = await runValidator(workspace, tool, words, test, { pipes, wallMs });
    return { rejection, busyMs: run.cpuMs };
  };
}
