import type { VNode } from 'preact';
import type { Contest } from '../../server/api/index.js';
import { ContestFiles } from '../review/contest-files.js';
import { SimilarPairs } from '../review/similar-pairs.js';
import { WrongSolutions } from '../review/wrong-solutions.js';

/** What an admin does with a contest's submissions afterwards. */
export function Review({ contest }: { contest: Contest }): VNode {
  return (
    <div class="stack" key={contest.id}>
      <ContestFiles contest={contest} />
      <WrongSolutions contest={contest} />
      <SimilarPairs contest={contest} />
    </div>
  );
}
