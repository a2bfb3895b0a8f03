import type { VNode } from 'preact';
import type { Contest } from '../../server/api/index.js';
import { SignInLink } from '../account/sign-in.js';
import { buildPath } from '../data/paths.js';
import { useSession } from '../data/session.js';
import { Empty, DescriptionList, NotFound } from '../components/page.js';
import { Time } from '../components/time.js';
import { ProblemCards, STANDING_TONES } from '../problem/list.js';
import { ProblemView } from '../problem/problem.js';
import { formatContestLength } from './list.js';

const RULES = {
  icpc: 'Most problems solved wins, then least time. Each rejected try before a solve adds 20 minutes; a compile error adds none.',
  oi: '',
  homework: '',
  ioi: 'Most points wins. In each group of tests, your best submission counts.',
};

function HiddenProblemsNotice({ contest }: { contest: Contest }): VNode {
  const { user } = useSession();
  if (user && !contest.mayEnter) {
    const reason =
      contest.disqualified.length > 0 ? 'are disqualified from this contest' : "are not among this contest's entrants";
    return (
      <Empty>
        You {reason}. {contest.public && 'You can follow its scoreboard.'}
      </Empty>
    );
  }
  if (user) return <Empty>The problems will appear here at the start. There is no need to reload.</Empty>;
  return (
    <Empty>
      <SignInLink /> to take part.
    </Empty>
  );
}

export function Overview({ contest }: { contest: Contest }): VNode {
  const { id, problems, start, freeze, rules, open } = contest;
  return (
    <>
      {problems.length === 0 ? (
        <HiddenProblemsNotice contest={contest} />
      ) : (
        <ProblemCards problems={problems} getHref={({ label }) => buildPath('contests', id, 'problems', label)} />
      )}
      <DescriptionList
        of={{
          Start: <Time at={start} dated />,
          Length: formatContestLength(contest),
          'Scoreboard freezes': freeze !== null && <Time at={freeze} dated />,
          'Who may enter': open ? 'Every account' : 'Listed entrants',
          'Who sees the scoreboard': contest.public ? 'Anyone' : 'Entrants',
          [`${rules.toUpperCase()} rules`]: RULES[rules],
        }}
      />
    </>
  );
}

/** `name` is the problem's label or its id. */
export function ContestProblem({ contest, name }: { contest: Contest; name?: string }): VNode {
  const { problems } = contest;
  if (problems.length === 0) return <HiddenProblemsNotice contest={contest} />;
  const problem = problems.find(({ label, id }) => name === label || name === id);
  if (!problem) return <NotFound message="This contest has no such problem." />;
  return (
    <>
      <nav class="row labels" aria-label="The contest's problems">
        {problems.map(({ label, standing }) => (
          <a
            class={`label ${STANDING_TONES[standing]}`}
            href={buildPath('contests', contest.id, 'problems', label)}
            aria-label={`Problem ${label}, ${standing}`}
            aria-current={label === problem.label ? 'page' : undefined}
          >
            {label}
          </a>
        ))}
      </nav>
      <ProblemView id={problem.id} contest={contest} label={problem.label} />
    </>
  );
}
