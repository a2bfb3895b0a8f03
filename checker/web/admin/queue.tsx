import type { VNode } from 'preact';
import { pluralize } from '../../report/text.js';
import type { Lane, Queue } from '../../server/api/index.js';
import { type Resource, useResource } from '../data/resource.js';
import { Card, DescriptionList, Loaded, Notice } from '../components/page.js';
import { Table } from '../components/table.js';
import { Time } from '../components/time.js';
import { SubmissionLink } from '../submission/list.js';
import { countJobSlots, Workers } from './workers.js';

const LANES: Readonly<Record<Lane, string>> = {
  contest: 'Contest',
  run: 'Trial run',
  practice: 'Practice',
  rejudge: 'Rejudge',
  shrink: 'Counterexample',
};

export function useQueue(): Resource<Queue> {
  return useResource('GET /api/v1/queue', {}, ({ type }) => type === 'queue' || type === 'clarification');
}

export function QueueState(): VNode {
  return (
    <Loaded from={useQueue()}>
      {({ jobs, waiting, judging, workers, holdUps, judgeErrors, questions }) => (
        <>
          {holdUps.map((reason) => (
            <Notice tone="warn">{reason}</Notice>
          ))}
          {judgeErrors > 0 && (
            <Notice tone="odd">
              A judge error stands on <a href="/submissions?verdict=JE">{pluralize(judgeErrors, 'submission')}</a>. Fix
              its cause, then rejudge.
            </Notice>
          )}
          {questions > 0 && (
            <Notice tone="warn">
              The <a href="/contests">contests</a> have {pluralize(questions, 'question')} with no answer.
            </Notice>
          )}
          <Card title="Waiting, most urgent first">
            <div class="figures">
              <DescriptionList
                of={Object.fromEntries(Object.entries(LANES).map(([lane, name]) => [name, waiting[lane as Lane]]))}
              />
            </div>
          </Card>
          {workers.length > 0 && <Workers workers={workers} />}
          <h2>
            Being judged: {judging.length} of {countJobSlots(workers) + jobs} at once
          </h2>
          <Table
            label="Being judged"
            rows={judging}
            getKey={(job) => judging.indexOf(job)}
            empty={holdUps.length > 0 ? 'Nothing is being judged.' : 'The judge is idle.'}
            columns={[
              {
                title: 'Id',
                class: 'fit',
                cell: ({ submission }) => submission !== null && <SubmissionLink id={submission} />,
              },
              { title: 'Kind', cell: ({ lane }) => LANES[lane] },
              { title: 'Who', class: 'main', cell: ({ user }) => user.displayName },
              { title: 'Problem', cell: ({ problem }) => problem },
              { title: 'Since', class: 'wide-only', cell: ({ startedAt }) => <Time at={startedAt} /> },
            ]}
          />
        </>
      )}
    </Loaded>
  );
}
