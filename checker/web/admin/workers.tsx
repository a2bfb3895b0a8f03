import type { VNode } from 'preact';
import type { Worker } from '../../server/api/index.js';
import { useLanguageName } from '../data/session.js';
import { capitalise } from '../components/format.js';
import { Badge } from '../components/page.js';
import { Table } from '../components/table.js';
import { Time } from '../components/time.js';

const TONES = { idle: 'good', busy: 'info', lost: 'bad' } as const;

/** The total number of jobs on the workers that are not lost. */
export function countJobSlots(workers: readonly Worker[]): number {
  return workers.reduce((sum, { state, jobs }) => sum + (state === 'lost' ? 0 : jobs), 0);
}

export function Workers({ workers }: { workers: readonly Worker[] }): VNode {
  const languageName = useLanguageName();
  return (
    <>
      <h2>Workers</h2>
      <Table
        label="Workers"
        rows={workers}
        getKey={({ id }) => id}
        columns={[
          { title: 'Machine', class: 'main', cell: ({ name }) => name },
          { title: 'State', cell: ({ state }) => <Badge tone={TONES[state]}>{capitalise(state)}</Badge> },
          { title: 'Languages', class: 'wide-only', cell: ({ languages }) => languages.map(languageName).join(', ') },
          { title: 'Busy', class: 'number', cell: ({ busy, jobs }) => `${busy} of ${jobs}` },
          { title: 'Judged', class: 'number', cell: ({ judged }) => judged },
          { title: 'Last heard', class: 'number wide-only', cell: ({ seenAt }) => <Time at={seenAt} /> },
        ]}
      />
    </>
  );
}
