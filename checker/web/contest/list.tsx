import type { VNode } from 'preact';
import type { ContestSummary } from '../../server/api/index.js';
import { pathOf } from '../data/paths.js';
import { type Resource, useResource } from '../data/resource.js';
import { useVisit } from '../data/session.js';
import { duration } from '../parts/format.js';
import { Heading, Loaded } from '../parts/page.js';
import { Table } from '../parts/table.js';
import { Time } from '../parts/time.js';
import { Clock, PhaseBadge } from './clock.js';

const MOST_CURRENT = 3;

function useContests(): Resource<ContestSummary[]> {
  return useResource('GET /api/v1/contests', {}, ({ type }) => type === 'contest');
}

export function lengthOf({ start, end }: ContestSummary): string {
  return duration(Date.parse(end) - Date.parse(start));
}

/** The running and the next contests, so that an entrant finds theirs on the first page. */
export function CurrentContests(): VNode {
  const { user } = useVisit();
  const current = useContests().value?.filter(({ phase, mayEnter }) => phase !== 'ended' && (mayEnter || !user)) ?? [];
  return (
    <>
      {current
        .toReversed()
        .slice(0, MOST_CURRENT)
        .map((contest) => (
          <div key={contest.id} class="card row apart">
            <div class="row">
              <a class="lead" href={pathOf('contests', contest.id)}>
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
        {useVisit().isAdmin && (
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
            keyOf={({ id }) => id}
            empty="There are no contests yet."
            columns={[
              { title: 'Contest', class: 'main', cell: ({ id, name }) => <a href={pathOf('contests', id)}>{name}</a> },
              { title: 'State', cell: (contest) => <PhaseBadge contest={contest} /> },
              { title: 'Start', cell: ({ start }) => <Time at={start} dated /> },
              { title: 'Length', class: 'wide-only', cell: lengthOf },
              { title: 'Rules', class: 'wide-only', cell: ({ rules }) => rules.toUpperCase() },
            ]}
          />
        )}
      </Loaded>
    </>
  );
}
