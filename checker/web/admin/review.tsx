import type { VNode } from 'preact';
import type { Contest } from '../../server/api/index.js';

/** What an admin does with a contest's submissions afterwards. */
export function Review({ contest }: { contest: Contest }): VNode {
  return <div class="stack" key={contest.id}></div>;
}
