import { type Message, msg } from '../../i18n/message.js';
import { hideServerPaths } from '../base/server-paths.js';
import type { ServerContext } from '../context/server-context.js';

/** Lists the reasons why judging is blocked, as sentences for an admin. */
export function listHoldUps({ queue, library, workerRegistry, options }: ServerContext): Message[] {
  const workers = workerRegistry?.listAlive() ?? [];
  const reasons = workers.flatMap(({ name, holdUp }) =>
    holdUp ? msg('The worker {name} takes no work: {cause}.', { name, cause: hideServerPaths(holdUp) }) : [],
  );
  if (queue.holdUp !== undefined)
    reasons.push(msg("The server's judging waits: {cause}.", { cause: hideServerPaths(queue.holdUp) }));
  for (const id of library.unready)
    if (queue.listQueuedFor(id).length > 0) reasons.push(msg('Submissions to {id} wait for its time limit.', { id }));
  if (options.jobs === 0 && workers.length === 0)
    reasons.push(
      msg(
        workerRegistry
          ? 'Nothing can be judged: the server runs with --jobs 0, and has no worker.'
          : 'Nothing can be judged: the server runs with --jobs 0, and has no --redis.',
      ),
    );
  if (!workerRegistry) return reasons;
  if (!workerRegistry.redisDispatcher.isConnected) reasons.push(msg('Workers get no work: Redis cannot be reached.'));
  const own = options.jobs > 0 ? options.languages.map(({ id }) => id) : [];
  const judged = new Set([...own, ...workers.flatMap(({ languageIds }) => languageIds)]);
  const unjudged = queue.listWaitingLanguages().filter((language) => !judged.has(language));
  if (unjudged.length > 0 && judged.size > 0)
    reasons.push(msg('Submissions wait for a worker that has {languages}.', { languages: unjudged.join(', ') }));
  return reasons;
}
