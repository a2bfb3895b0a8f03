import type { VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import type { LiveEvent, RejudgeScope } from '../../server/api/index.js';
import { pathOf } from '../data/paths.js';
import { call } from '../data/request.js';
import { useResource } from '../data/resource.js';
import { Action } from '../parts/action.js';
import { Facts, Loaded } from '../parts/page.js';
import { Table } from '../parts/table.js';
import { Time } from '../parts/time.js';
import { SubmissionLink } from '../submission/list.js';
import { VerdictBadge } from '../submission/verdict.js';

function describe({ submission, problem, contest }: RejudgeScope): string {
  const parts = [
    submission && `submission #${submission}`,
    problem && `problem ${problem}`,
    contest && `contest ${contest}`,
  ];
  return parts.filter(Boolean).join(' in ');
}

function isQueueEvent({ type }: LiveEvent): boolean {
  return type === 'queue';
}

export function RejudgeButton({ label, scope }: { label: string; scope: RejudgeScope }): VNode {
  const { route } = useLocation();
  async function rejudge(): Promise<void> {
    const { id } = await call('POST /api/v1/rejudges', { body: scope });
    route(pathOf('admin', 'rejudges', id));
  }
  const warning = `Every submission to ${describe(scope)} will be judged again, and scoreboards will follow the new verdicts. Earlier judgings are kept.`;
  return <Action label={label} warning={warning} run={rejudge} />;
}

export function Rejudges(): VNode {
  return (
    <Loaded from={useResource('GET /api/v1/rejudges', {}, isQueueEvent)}>
      {(rejudges) => (
        <Table
          label="Rejudges"
          rows={rejudges}
          keyOf={({ id }) => id}
          empty="Nothing has been rejudged. Start from a submission, a problem, or a contest's Manage tab."
          columns={[
            {
              title: 'Rejudge',
              class: 'main',
              cell: ({ id, scope }) => <a href={pathOf('admin', 'rejudges', id)}>{`${id}: ${describe(scope)}`}</a>,
            },
            { title: 'By', class: 'wide-only', cell: ({ by }) => by.displayName },
            { title: 'When', class: 'wide-only', cell: ({ createdAt }) => <Time at={createdAt} /> },
            { title: 'Judged', class: 'number', cell: ({ done, total }) => `${done} of ${total}` },
            { title: 'Changed', class: 'number', cell: ({ changed }) => changed },
          ]}
        />
      )}
    </Loaded>
  );
}

export function RejudgeDetails({ id }: { id: number }): VNode {
  return (
    <Loaded from={useResource('GET /api/v1/rejudges/:id', { params: { id } }, isQueueEvent)}>
      {({ scope, by, createdAt, done, total, changed, changes }) => (
        <>
          <Facts
            of={{
              Of: describe(scope),
              By: by.displayName,
              Started: <Time at={createdAt} dated />,
              Judged: `${done} of ${total}`,
              Changed: changed,
            }}
          />
          <Table
            label="Changes"
            rows={changes}
            keyOf={({ submission }) => submission.id}
            empty={done < total ? 'No verdict has changed so far.' : 'No verdict changed.'}
            columns={[
              { title: 'Id', class: 'fit', cell: ({ submission }) => <SubmissionLink id={submission.id} /> },
              { title: 'Who', class: 'main', cell: ({ submission }) => submission.user.displayName },
              { title: 'Problem', class: 'wide-only', cell: ({ submission }) => submission.problem },
              { title: 'Before', cell: ({ before }) => <VerdictBadge of={before} /> },
              { title: 'After', cell: ({ after }) => <VerdictBadge of={after} /> },
            ]}
          />
        </>
      )}
    </Loaded>
  );
}
