import type { ComponentChildren, VNode } from 'preact';
import type { Contest, Rules } from '../../server/api/index.js';
import { SignInLink } from '../account/sign-in.js';
import { buildPath } from '../data/paths.js';
import { useSession } from '../data/session.js';
import { formatPointsOutOf } from '../components/format.js';
import { Empty, DescriptionList, NotFound } from '../components/page.js';
import { Time } from '../components/time.js';
import { ProblemCards, STANDING_TONES } from '../problem/list.js';
import { ProblemView } from '../problem/problem.js';
import { formatContestLength } from './list.js';
import { rich, t } from '../i18n/translate.js';

const RULES: Readonly<Record<Rules, string>> = {
  icpc: t(
    'Most problems solved wins, then least time. Each rejected try before a solve adds 20 minutes; a compile error adds none.',
  ),
  ioi: t('Most points wins. In each group of tests, your best submission counts.'),
  oi: t(
    'Most points wins. Your last submission to each problem counts. Until the end, you see only the verdicts of the samples.',
  ),
  homework: t('Your best submission to each problem counts. Only you and the teachers see your marks.'),
};

const STANDING_LABELS = {
  untried: (label: string) => t('Problem {label}, untried', { label }),
  tried: (label: string) => t('Problem {label}, tried', { label }),
  solved: (label: string) => t('Problem {label}, solved', { label }),
};

function HiddenProblemsNotice({ contest }: { contest: Contest }): VNode {
  const { user } = useSession();
  if (!user) return <Empty>{rich('{signIn} to take part.', { signIn: <SignInLink /> })}</Empty>;
  if (contest.mayEnter)
    return <Empty>{t('The problems will appear here at the start. There is no need to reload.')}</Empty>;
  return (
    <Empty>
      {contest.disqualified.length > 0
        ? t('You are disqualified from this contest.')
        : t("You are not among this contest's entrants.")}{' '}
      {contest.public && t('You can follow its scoreboard.')}
    </Empty>
  );
}

/** Undefined while there are no points to show. */
function formatOwnTotal({ problems }: Contest): string | undefined {
  const sum = (points: (number | null)[]): number | null =>
    points.reduce((total, each) => (total === null || each === null ? null : total + each), 0);
  const total = sum(problems.map(({ score }) => score));
  return total === null || problems.length === 0
    ? undefined
    : formatPointsOutOf(total, sum(problems.map(({ maxScore }) => maxScore)));
}

function describeSettings(contest: Contest): Record<string, ComponentChildren> {
  const { rules, deadline, end, latePenalty, freeze, open } = contest;
  if (rules === 'homework') {
    return {
      [t('Deadline')]: <Time at={deadline} dated />,
      [t('Late deadline')]: end !== deadline && <Time at={end} dated />,
      [t('Late penalty')]: end !== deadline && `${latePenalty}%`,
      [t('Rules')]: RULES.homework,
    };
  }
  return {
    [t('Length')]: formatContestLength(contest),
    [t('Scoreboard freezes')]: freeze !== null && <Time at={freeze} dated />,
    [t('Who may enter')]: open ? t('Every account') : t('Listed entrants'),
    [t('Who sees the scoreboard')]: contest.public ? t('Anyone') : t('Entrants'),
    [t('{name} rules', { name: rules.toUpperCase() })]: RULES[rules],
  };
}

export function Overview({ contest }: { contest: Contest }): VNode {
  const { id, problems, start, plan } = contest;
  const groups = plan?.groups.map((name, index) => (
    <>
      {index > 0 && ', '}
      <a href={buildPath('admin', 'groups', name)}>{name}</a>
    </>
  ));
  return (
    <>
      {problems.length === 0 ? (
        <HiddenProblemsNotice contest={contest} />
      ) : (
        <ProblemCards problems={problems} getHref={({ label }) => buildPath('contests', id, 'problems', label)} />
      )}
      <DescriptionList
        of={{
          [t('Your total')]: formatOwnTotal(contest),
          [t('Groups')]: groups?.length ? groups : undefined,
          [t('Start')]: <Time at={start} dated />,
          ...describeSettings(contest),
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
  if (!problem) return <NotFound message={t('This contest has no such problem.')} />;
  return (
    <>
      <nav class="row labels" aria-label={t("The contest's problems")}>
        {problems.map(({ label, standing }) => (
          <a
            class={`label ${STANDING_TONES[standing]}`}
            href={buildPath('contests', contest.id, 'problems', label)}
            aria-label={STANDING_LABELS[standing](label)}
            aria-current={label === problem.label ? 'page' : undefined}
          >
            {label}
          </a>
        ))}
      </nav>
      <ProblemView key={String(contest.virtual?.running)} id={problem.id} contest={contest} label={problem.label} />
    </>
  );
}
