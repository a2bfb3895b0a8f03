import { contentToString } from '../../base/content.js';
import type { ProblemTools } from '../../tools/problem-tools.js';
import { ModuleThread } from '../../tools/module-thread.js';
import type { Interactor } from './interactor.js';

/** It reads and writes the pipes directly, and blocks on them, so it has a thread of its own. */
export async function moduleInteractor(code: ProblemTools, source: string, wallMs: number): Promise<Interactor> {
  const { limits } = code.problem;
  const thread = new ModuleThread({ ...limits, toolSeconds: limits.toolSeconds + wallMs / 1000 });
  code.workspace.onClose(() => thread.close());
  const [module, format] = await Promise.all([code.bundle(source), code.format()]);
  // Loaded now, so that no submission's clock runs meanwhile.
  await thread.call({ source }, 'load', module);

  return {
    threadState: thread.statePath,
    async talk({ name, input }, { toSubmission, fromSubmission }, outputBytes) {
      const caller = { source, occasion: `on test ${name}`, mayWait: () => fromSubmission.isOpenForWriting };
      const ends = { reader: fromSubmission.reader, writer: toSubmission.writer, outputBytes };
      const talk = await thread.call(caller, 'interact', module, format, contentToString(input), ends);
      toSubmission.endWriting();
      const whole = talk.rejection === undefined ? await thread.call(caller, 'hearOut') : talk;
      // The verdict is settled, so SIGPIPE may end a submission that goes on writing.
      if (whole.rejection !== undefined && whole.outputLength) fromSubmission.close();
      return whole;
    },
  };
}
