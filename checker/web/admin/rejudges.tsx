import type { VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import { pluralize } from '../../report/text.js';
import type { LiveEvent, RejudgeScope, RejudgeSummary } from '../../server/api/index.js';
import { buildPath } from '../data/paths.js';
import { callApi } from '../data/request.js';
import { useResource } from '../data/resource.js';
import { ActionButton } from '../components/action.js';
import { DescriptionList, Loaded, Notice } from '../components/page.js';
import { Table } from '../components/table.js';
import { Time } from '../components/time.js';
import { SubmissionLink } from '../submission/list.js';
import { VerdictBadge } from '../submission/verdict.js';

function describeScope({ submission, problem, contest }: RejudgeScope): string {
  const parts = [
    submission && `submission #${submission}`,
    problem && `problem ${problem}`,
    contest && `contest ${contest}`,
  ];
  return parts.filter(Boolean).join(' in ');
}

function describeProgress({ done, superseded, total }: RejudgeSummary): string {
  return `${done - superseded} of ${total}${superseded > 0 ? `, ${superseded} superseded` : ''}`;
}

function describeNoChange({ done, superseded, total }: RejudgeSummary): string {
  if (superseded === total) return 'It judged nothing.';
  if (done < total) return 'No verdict has changed so far.';
  return superseded > 0 ? 'No verdict changed among those that it judged.' : 'No verdict changed.';
}

function isQueueEvent({ type }: LiveEvent): boolean {
  return type === 'queue';
}

export function RejudgeButton({ label, scope }: { label: string; scope: RejudgeScope }): VNode {
  const { route } = useLocation();
  async function rejudge(): Promise<void> {
    const { id } = await callApi('POST /api/v1/rejudges', { body: scope });
    route(buildPath('admin', 'rejudges', id));
  }
  const warning = `Every submission to ${describeScope(scope)} will be judged again, and scoreboards will follow the new verdicts. Earlier judgings are kept.`;
  return <ActionButton label={label} warning={warning} run={rejudge} />;
}

export function Rejudges(): VNode {
  return (
    <Loaded from={useResource('GET /api/v1/rejudges', {}, isQueueEvent)}>
      {(rejudges) => (
        <Table
          label="Rejudges"
          rows={rejudges}
          getKey={({ id }) => id}
          empty="Nothing has been rejudged. Start from a submission, a problem, or a contest's Manage tab."
          columns={[
            {
              title: 'Rejudge',
              class: 'main',
              cell: ({ id, scope }) => (
                <a href={buildPath('admin', 'rejudges', id)}>{`${id}: ${describeScope(scope)}`}</a>
              ),
            },
            { title: 'By', class: 'wide-only', cell: ({ by }) => by.displayName },
            { title: 'When', class: 'wide-only', cell: ({ createdAt }) => <Time at={createdAt} /> },
            { title: 'Judged', class: 'number', cell: describeProgress },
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
      {(rejudge) => (
        <>
          {rejudge.superseded > 0 && (
            <Notice tone="warn">
              This rejudge was superseded: <a href="/admin/rejudges">a later one</a> took over{' '}
              {pluralize(rejudge.superseded, 'submission')}.
            </Notice>
          )}
          <DescriptionList
            of={{
              Of: describeScope(rejudge.scope),
              By: rejudge.by.displayName,
              Started: <Time at={rejudge.createdAt} dated />,
              Judged: describeProgress(rejudge),
              Changed: rejudge.changed,
            }}
          />
          <Table
            label="Changes"
            rows={rejudge.changes}
            getKey={({ submission }) => submission.id}
            empty={describeNoChange(rejudge)}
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
