import type { VNode } from 'preact';
import type { Contest, Problem } from '../../server/api/index.js';
import { SignInLink } from '../account/sign-in.js';
import { buildPath } from '../data/paths.js';
import { useResource } from '../data/resource.js';
import { useSession } from '../data/session.js';
import { Empty, Loaded, Notice } from '../components/page.js';
import { Statement } from './statement.js';
import { SolutionEditor } from './solution-editor.js';

function SubmitArea({ problem, contest }: { problem: Problem; contest?: Contest }): VNode {
  const { user } = useSession();
  if (!user) {
    return (
      <Empty>
        <SignInLink /> to write and submit a solution.
      </Empty>
    );
  }
  if (contest && problem.contests.includes(contest.id))
    return <SolutionEditor problem={problem} contest={contest.id} />;
  const [running] = problem.contests;
  if (running !== undefined) {
    return (
      <Notice>
        This problem is in a contest that is running. <a href={buildPath('contests', running)}>Submit it there.</a>
      </Notice>
    );
  }
  if (problem.inContest)
    return <Notice>A running contest has this problem, so it is closed for practice until that ends.</Notice>;
  return (
    <div class="stack">
      {contest && <Notice tone="plain">What you submit here is practice, and does not count in the contest.</Notice>}
      <SolutionEditor problem={problem} />
    </div>
  );
}

export function ProblemView({ id, contest, label }: { id: string; contest?: Contest; label?: string }): VNode {
  const problem = useResource(
    'GET /api/v1/problems/:problem',
    { params: { problem: id } },
    ({ type }) => type === 'contest',
  );
  return (
    <Loaded from={problem}>
      {(value) => (
        <div class="columns" key={id}>
          <Statement problem={value} label={label} />
          <SubmitArea problem={value} contest={contest} />
        </div>
      )}
    </Loaded>
  );
}

export function PracticePage({ id }: { id: string }): VNode {
  return <ProblemView id={id} />;
}
