import { contentToString } from '../../base/content.js';
import type { JudgeError } from '../../base/errors.js';
import type { ModuleThread } from '../../tools/module-thread.js';
import type { ProblemTools } from '../../tools/problem-tools.js';
import type { CheckResources } from '../check/context.js';
import type { Interactor } from './interactor.js';

/** It reads and writes the pipes directly, and blocks on them, so each session has a thread to itself. */
export async function openModuleInteractor(tools: ProblemTools, source: string): Promise<Interactor> {
  const [module, format] = await Promise.all([tools.bundle(source), tools.format()]);
  const loadedThreads = new WeakSet<ModuleThread>();
  /** Once it has hung on a submission, that one's other tests fail at once. */
  const hangs = new WeakMap<CheckResources, JudgeError>();
  const borrowLoadedThread = async (): Promise<ModuleThread> => {
    const thread = tools.borrowThread();
    if (!loadedThreads.has(thread)) await thread.call({ source }, 'load', module);
    loadedThreads.add(thread);
    return thread;
  };
  // A fault in the module is found before any test.
  tools.returnThread(await borrowLoadedThread());

  return async ({ test, resources, wallMs, outputBytes }) => {
    const thread = await borrowLoadedThread();
    return {
      statePath: thread.statePath ?? tools.workspace.cache.scratch.name('state'),
      async interact({ toSubmission, fromSubmission }) {
        const hang = hangs.get(resources);
        if (hang) throw hang;
        const mayWait = (): boolean => fromSubmission.isOpenForWriting;
        const caller = { source, context: `on test ${test.name}`, mayWait, extraSeconds: wallMs / 1000 };
        const ends = { reader: fromSubmission.reader, writer: toSubmission.writer, outputBytes };
        let result = await thread.call(caller, 'interact', module, format, contentToString(test.input), ends);
        toSubmission.endWriting();
        if (result.rejection === undefined) result = await thread.call(caller, 'readToEnd');
        // The verdict is decided, so SIGPIPE may end a submission that goes on writing.
        if (result.rejection !== undefined && result.outputLength) fromSubmission.close();
        return result;
      },
      close() {
        if (thread.failure) hangs.set(resources, thread.failure);
        else tools.returnThread(thread);
      },
    };
  };
}
