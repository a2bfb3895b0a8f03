import { Readable } from 'node:stream';
import { Workspace, type WorkspaceOptions } from './workspace.js';

/** Does `work` in a workspace of its own and yields what it emits. The workspace closes when the loop is left. */
export async function* streamEvents<Event>(
  options: WorkspaceOptions,
  problemFolders: readonly string[],
  work: (workspace: Workspace, emit: (event: Event) => void) => Promise<void>,
): AsyncGenerator<Event, void> {
  const { signal } = options;
  signal?.throwIfAborted();
  const workspace = await Workspace.open(options, problemFolders);
  const events = new Readable({ objectMode: true, read: () => undefined, ...(signal && { signal }) });
  let ended = false;
  const end = (): void => {
    ended = true;
    events.push(null);
  };
  const working = work(workspace, (event) => {
    if (!ended) events.push(event);
  });
  working.then(end, end);
  try {
    yield* events as AsyncIterable<Event>;
    await working;
  } finally {
    await workspace.close();
  }
}
