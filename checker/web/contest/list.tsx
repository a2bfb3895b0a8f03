import type { VNode } from 'preact';
import type { ContestSummary } from '../../server/api/index.js';
import { buildPath } from '../data/paths.js';
import { type Resource, useResource } from '../data/resource.js';
import { useSession } from '../data/session.js';
import { formatDuration } from '../components/format.js';
import { Badge, Heading, Loaded } from '../components/page.js';
import { type Column, Table } from '../components/table.js';
import { Time } from '../components/time.js';
import { Clock, PhaseBadge } from './clock.js';
import { t } from '../i18n/translate.js';

const MAX_CURRENT_CONTESTS = 3;

function useContests(): Resource<ContestSummary[]> {
  return useResource('GET /api/v1/contests', {}, ({ type }) => type === 'contest');
}

export function formatContestLength({ start, end }: ContestSummary): string {
  return formatDuration(Date.parse(end) - Date.parse(start));
}

/** The running and upcoming contests and homework, shown on the home page so that entrants can find theirs. */
export function CurrentContests(): VNode {
  const { user } = useSession();
  const current =
    useContests().value?.filter(
      ({ phase, mayEnter, virtual }) => virtual?.running === true || (phase !== 'ended' && (mayEnter || !user)),
    ) ?? [];
  // Every homework that is due is shown, however many there are.
  const shown = current.toReversed().filter(({ phase }, index) => phase !== 'upcoming' || index < MAX_CURRENT_CONTESTS);
  return (
    <>
      {shown.map((contest) => (
        <div key={contest.id} class="card row apart">
          <div class="row">
            <a class="lead" href={buildPath('contests', contest.id)}>
              {contest.name}
            </a>
            {contest.rules === 'homework' ? (
              <Badge tone="info">{t('Homework')}</Badge>
            ) : (
              <PhaseBadge contest={contest} />
            )}
          </div>
          <Clock contest={contest} />
        </div>
      ))}
    </>
  );
}

function renderLink({ id, name }: ContestSummary): VNode {
  return <a href={buildPath('contests', id)}>{name}</a>;
}

const STATE: Column<ContestSummary> = { title: t('State'), cell: (contest) => <PhaseBadge contest={contest} /> };

function HomeworkTable({ homeworks }: { homeworks: readonly ContestSummary[] }): VNode {
  return (
    <Table
      label={t('Homework')}
      rows={homeworks}
      getKey={({ id }) => id}
      columns={[
        { title: t('Homework'), class: 'main', cell: renderLink },
        STATE,
        { title: t('Start'), class: 'wide-only', cell: ({ start }) => <Time at={start} dated /> },
        { title: t('Deadline'), cell: ({ deadline }) => <Time at={deadline} dated /> },
      ]}
    />
  );
}

export function ContestsPage(): VNode {
  const resource = useContests();
  const homeworks = resource.value?.filter(({ rules }) => rules === 'homework') ?? [];
  return (
    <>
      <Heading title={homeworks.length > 0 ? t('Homework and contests') : t('Contests')}>
        {useSession().isAdmin && (
          <>
            <a class="button" href="/admin/new-homework">
              {t('New homework')}
            </a>
            <a class="button primary" href="/admin/new-contest">
              {t('New contest')}
            </a>
          </>
        )}
      </Heading>
      <HomeworkTable homeworks={homeworks} />
      <Loaded from={resource}>
        {(all) => (
          <Table
            label={t('Contests')}
            rows={all.filter(({ rules }) => rules !== 'homework')}
            getKey={({ id }) => id}
            empty={all.length === 0 ? t('There are no contests yet.') : undefined}
            columns={[
              { title: t('Contest'), class: 'main', cell: renderLink },
              STATE,
              { title: t('Start'), cell: ({ start }) => <Time at={start} dated /> },
              { title: t('Length'), class: 'wide-only', cell: formatContestLength },
              { title: t('Rules'), class: 'wide-only', cell: ({ rules }) => rules.toUpperCase() },
            ]}
          />
        )}
      </Loaded>
    </>
  );
}
