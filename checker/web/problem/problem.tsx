import type { VNode } from 'preact';
import type { Contest, Problem } from '../../server/api/index.js';
import { SignInLink } from '../account/sign-in.js';
import { buildPath } from '../data/paths.js';
import { useResource } from '../data/resource.js';
import { useSession } from '../data/session.js';
import { Badge, Empty, Loaded, Notice } from '../components/page.js';
import { rich, t } from '../i18n/translate.js';
import { formatOwnPoints, STANDING_TONES } from './list.js';
import { Statement } from './statement.js';
import { SolutionEditor } from './solution-editor.js';

function SubmitArea({ problem, contest }: { problem: Problem; contest?: Contest }): VNode {
  const { user } = useSession();
  if (!user) {
    return <Empty>{rich('{signIn} to write and submit a solution.', { signIn: <SignInLink /> })}</Empty>;
  }
  if (contest && problem.contests.includes(contest.id))
    return <SolutionEditor problem={problem} contest={contest.id} />;
  const [running] = problem.contests;
  if (running !== undefined) {
    return (
      <Notice>
        {rich('This problem is in a contest that is running. <link>Submit it there.</link>', {
          link: (text) => <a href={buildPath('contests', running, 'problems', problem.id)}>{text}</a>,
        })}
      </Notice>
    );
  }
  if (problem.inContest)
    return <Notice>{t('A running contest has this problem, so it is closed for practice until that ends.')}</Notice>;
  return (
    <div class="stack">
      {contest && (
        <Notice tone="plain">{t('What you submit here is practice, and does not count in the contest.')}</Notice>
      )}
      <SolutionEditor problem={problem} />
    </div>
  );
}

function OwnTotal({ id, contest }: { id: string; contest?: Contest }): VNode | null {
  const problem = contest?.problems.find((each) => each.id === id);
  const points = problem && formatOwnPoints(problem);
  if (!points) return null;
  return (
    <p>
      {rich('Your total on this problem: {points}', {
        points: <Badge tone={STANDING_TONES[problem.standing]}>{points}</Badge>,
      })}
    </p>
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
          <div class="stack">
            <OwnTotal id={id} contest={contest} />
            <SubmitArea problem={value} contest={contest} />
          </div>
        </div>
      )}
    </Loaded>
  );
}

export function PracticePage({ id }: { id: string }): VNode {
  return <ProblemView id={id} />;
}
