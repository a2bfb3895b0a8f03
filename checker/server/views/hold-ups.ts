import type { ServerContext } from '../context/server-context.js';

/** Lists the reasons why judging is blocked, as sentences for an admin. */
export function listHoldUps({ queue, workerRegistry, options }: ServerContext): string[] {
  const workers = workerRegistry?.listAlive() ?? [];
  const reasons = workers.flatMap(({ name, holdUp }) => (holdUp ? `The worker ${name} takes no work: ${holdUp}.` : []));
  if (queue.holdUp !== undefined) reasons.push(`The server's judging waits: ${queue.holdUp}.`);
  if (options.jobs === 0 && workers.length === 0)
    reasons.push(
      `Nothing can be judged: the server runs with --jobs 0, and has ${workerRegistry ? 'no worker' : 'no --redis'}.`,
    );
  if (!workerRegistry) return reasons;
  if (!workerRegistry.redisDispatcher.isConnected) reasons.push('Workers get no work: Redis cannot be reached.');
  const own = options.jobs > 0 ? options.languages.map(({ id }) => id) : [];
  const judged = new Set([...own, ...workers.flatMap(({ languageIds }) => languageIds)]);
  const unjudged = queue.listWaitingLanguages().filter((language) => !judged.has(language));
  if (unjudged.length > 0 && judged.size > 0)
    reasons.push(`Submissions wait for a worker that has ${unjudged.join(', ')}.`);
  return reasons;
}
