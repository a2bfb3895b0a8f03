import type { VNode } from 'preact';
import type { Lane, Queue } from '../../server/api/index.js';
import { type Resource, useResource } from '../data/resource.js';
import { Card, DescriptionList, Loaded, Notice } from '../components/page.js';
import { Table } from '../components/table.js';
import { Time } from '../components/time.js';
import { useProblemTitles } from '../problem/list.js';
import { SubmissionLink } from '../submission/list.js';
import { rich, t } from '../i18n/translate.js';
import { countJobSlots, Workers } from './workers.js';

const LANES: Readonly<Record<Lane, string>> = {
  contest: t('Contest'),
  run: t('Custom run'),
  practice: t('Practice'),
  rejudge: t('Rejudge'),
  shrink: t('Counterexample'),
};

export function useQueue(): Resource<Queue> {
  return useResource('GET /api/v1/queue', {}, ({ type }) => type === 'queue' || type === 'clarification');
}

export function QueueState(): VNode {
  const getTitle = useProblemTitles();
  return (
    <Loaded from={useQueue()}>
      {({ jobs, waiting, judging, workers, holdUps, judgeErrors, questions }) => (
        <>
          {holdUps.map((reason) => (
            <Notice tone="warn">{reason}</Notice>
          ))}
          {judgeErrors > 0 && (
            <Notice tone="odd">
              {rich(
                'A judge error stands on <link>{count, plural, one {# submission} other {# submissions}}</link>. Fix its cause, then rejudge.',
                { count: judgeErrors, link: (text) => <a href="/submissions?verdict=JE">{text}</a> },
              )}
            </Notice>
          )}
          {questions > 0 && (
            <Notice tone="warn">
              {rich(
                'The <link>contests</link> have {count, plural, one {# question} other {# questions}} with no answer.',
                { count: questions, link: (text) => <a href="/contests">{text}</a> },
              )}
            </Notice>
          )}
          <Card title={t('Waiting, most urgent first')}>
            <div class="figures">
              <DescriptionList
                of={Object.fromEntries(Object.entries(LANES).map(([lane, name]) => [name, waiting[lane as Lane]]))}
              />
            </div>
          </Card>
          {workers.length > 0 && <Workers workers={workers} />}
          <h2>
            {t('Being judged: {count} of {total} at once', {
              count: judging.length,
              total: countJobSlots(workers) + jobs,
            })}
          </h2>
          <Table
            label={t('Being judged')}
            rows={judging}
            getKey={(job) => judging.indexOf(job)}
            empty={holdUps.length > 0 ? t('Nothing is being judged.') : t('The judge is idle.')}
            columns={[
              {
                title: t('Id'),
                class: 'fit',
                cell: ({ submission }) => submission !== null && <SubmissionLink id={submission} />,
              },
              { title: t('Kind'), cell: ({ lane }) => LANES[lane] },
              { title: t('Who'), class: 'main', cell: ({ user }) => user.displayName },
              { title: t('Problem'), cell: ({ problem }) => getTitle(problem) },
              { title: t('Since'), class: 'wide-only', cell: ({ startedAt }) => <Time at={startedAt} /> },
            ]}
          />
        </>
      )}
    </Loaded>
  );
}
