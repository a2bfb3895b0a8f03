import type { VNode } from 'preact';
import type { ContestSummary } from '../../server/api/index.js';
import { buildPath } from '../data/paths.js';
import { type Resource, useResource } from '../data/resource.js';
import { useSession } from '../data/session.js';
import { formatDuration } from '../components/format.js';
import { Heading, Loaded } from '../components/page.js';
import { Table } from '../components/table.js';
import { Time } from '../components/time.js';
import { Clock, PhaseBadge } from './clock.js';

const MAX_CURRENT_CONTESTS = 3;

function useContests(): Resource<ContestSummary[]> {
  return useResource('GET /api/v1/contests', {}, ({ type }) => type === 'contest');
}

export function formatContestLength({ start, end }: ContestSummary): string {
  return formatDuration(Date.parse(end) - Date.parse(start));
}

/** The running and upcoming contests, shown on the home page so that entrants can find theirs. */
export function CurrentContests(): VNode {
  const { user } = useSession();
  const current = useContests().value?.filter(({ phase, mayEnter }) => phase !== 'ended' && (mayEnter || !user)) ?? [];
  return (
    <>
      {current
        .toReversed()
        .slice(0, MAX_CURRENT_CONTESTS)
        .map((contest) => (
          <div key={contest.id} class="card row apart">
            <div class="row">
              <a class="lead" href={buildPath('contests', contest.id)}>
                {contest.name}
              </a>
              <PhaseBadge contest={contest} />
            </div>
            <Clock contest={contest} />
          </div>
        ))}
    </>
  );
}

export function ContestsPage(): VNode {
  return (
    <>
      <Heading title="Contests">
        {useSession().isAdmin && (
          <a class="button primary" href="/admin/new-contest">
            New contest
          </a>
        )}
      </Heading>
      <Loaded from={useContests()}>
        {(contests) => (
          <Table
            label="Contests"
            rows={contests}
            getKey={({ id }) => id}
            empty="There are no contests yet."
            columns={[
              {
                title: 'Contest',
                class: 'main',
                cell: ({ id, name }) => <a href={buildPath('contests', id)}>{name}</a>,
              },
              { title: 'State', cell: (contest) => <PhaseBadge contest={contest} /> },
              { title: 'Start', cell: ({ start }) => <Time at={start} dated /> },
              { title: 'Length', class: 'wide-only', cell: formatContestLength },
              { title: 'Rules', class: 'wide-only', cell: ({ rules }) => rules.toUpperCase() },
            ]}
          />
        )}
      </Loaded>
    </>
  );
}
