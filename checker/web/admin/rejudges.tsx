import type { VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import type { LiveEvent, RejudgeScope, RejudgeSummary } from '../../server/api/index.js';
import { buildPath } from '../data/paths.js';
import { callApi } from '../data/request.js';
import { useResource } from '../data/resource.js';
import { ActionButton } from '../components/action.js';
import { DescriptionList, Loaded, Notice } from '../components/page.js';
import { Table } from '../components/table.js';
import { Time } from '../components/time.js';
import { useProblemTitles } from '../problem/list.js';
import { SubmissionLink } from '../submission/list.js';
import { VerdictBadge } from '../submission/verdict.js';
import { rich, t } from '../i18n/translate.js';

function describeScope({ submission, problem, contest }: RejudgeScope): string {
  const parts = [
    submission ? t('submission #{id}', { id: submission }) : '',
    problem ? t('problem {id}', { id: problem }) : '',
    contest ? t('contest {id}', { id: contest }) : '',
  ];
  return parts.filter(Boolean).reduce((part, whole) => t('{part} in {whole}', { part, whole }));
}

function describeProgress({ done, superseded, total }: RejudgeSummary): string {
  const count = done - superseded;
  return superseded > 0
    ? t('{count} of {total}, {superseded} superseded', { count, total, superseded })
    : t('{count} of {total}', { count, total });
}

function describeNoChange({ done, superseded, total }: RejudgeSummary): string {
  if (superseded === total) return t('It judged nothing.');
  if (done < total) return t('No verdict has changed so far.');
  return superseded > 0 ? t('No verdict changed among those that it judged.') : t('No verdict changed.');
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
  const warning = t(
    'Every submission to {scope} will be judged again, and scoreboards will follow the new verdicts. Earlier judgings are kept.',
    { scope: describeScope(scope) },
  );
  return <ActionButton label={label} warning={warning} run={rejudge} />;
}

export function Rejudges(): VNode {
  return (
    <Loaded from={useResource('GET /api/v1/rejudges', {}, isQueueEvent)}>
      {(rejudges) => (
        <Table
          label={t('Rejudges')}
          rows={rejudges}
          getKey={({ id }) => id}
          empty={t("Nothing has been rejudged. Start from a submission, a problem, or a contest's Manage tab.")}
          columns={[
            {
              title: t('Rejudge'),
              class: 'main',
              cell: ({ id, scope }) => (
                <a href={buildPath('admin', 'rejudges', id)}>{`${id}: ${describeScope(scope)}`}</a>
              ),
            },
            { title: t('By'), class: 'wide-only', cell: ({ by }) => by.displayName },
            { title: t('When'), class: 'wide-only', cell: ({ createdAt }) => <Time at={createdAt} /> },
            { title: t('Judged'), class: 'number', cell: describeProgress },
            { title: t('Changed'), class: 'number', cell: ({ changed }) => changed },
          ]}
        />
      )}
    </Loaded>
  );
}

export function RejudgeDetails({ id }: { id: number }): VNode {
  const getTitle = useProblemTitles();
  return (
    <Loaded from={useResource('GET /api/v1/rejudges/:id', { params: { id } }, isQueueEvent)}>
      {(rejudge) => (
        <>
          {rejudge.superseded > 0 && (
            <Notice tone="warn">
              {rich(
                'This rejudge was superseded: <link>a later one</link> took over {count, plural, one {# submission} other {# submissions}}.',
                { count: rejudge.superseded, link: (text) => <a href="/admin/rejudges">{text}</a> },
              )}
            </Notice>
          )}
          <DescriptionList
            of={{
              [t('Of')]: describeScope(rejudge.scope),
              [t('By')]: rejudge.by.displayName,
              [t('Started')]: <Time at={rejudge.createdAt} dated />,
              [t('Judged')]: describeProgress(rejudge),
              [t('Changed')]: rejudge.changed,
            }}
          />
          <Table
            label={t('Changes')}
            rows={rejudge.changes}
            getKey={({ submission }) => submission.id}
            empty={describeNoChange(rejudge)}
            columns={[
              { title: t('Id'), class: 'fit', cell: ({ submission }) => <SubmissionLink id={submission.id} /> },
              { title: t('Who'), class: 'main', cell: ({ submission }) => submission.user.displayName },
              { title: t('Problem'), class: 'wide-only', cell: ({ submission }) => getTitle(submission.problem) },
              { title: t('Before'), cell: ({ before }) => <VerdictBadge of={before} /> },
              { title: t('After'), cell: ({ after }) => <VerdictBadge of={after} /> },
            ]}
          />
        </>
      )}
    </Loaded>
  );
}
