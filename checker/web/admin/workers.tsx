import type { VNode } from 'preact';
import type { Worker } from '../../server/api/index.js';
import { useLanguageName } from '../data/session.js';
import { Badge } from '../components/page.js';
import { Table } from '../components/table.js';
import { Time } from '../components/time.js';
import { t } from '../i18n/translate.js';

const TONES = { idle: 'good', busy: 'info', lost: 'bad' } as const;
const STATE_NAMES = { idle: t('Idle'), busy: t('Busy'), lost: t('Lost') };

/** The total number of jobs on the workers that are not lost. */
export function countJobSlots(workers: readonly Worker[]): number {
  return workers.reduce((sum, { state, jobs }) => sum + (state === 'lost' ? 0 : jobs), 0);
}

export function Workers({ workers }: { workers: readonly Worker[] }): VNode {
  const languageName = useLanguageName();
  return (
    <>
      <h2>{t('Workers')}</h2>
      <Table
        label={t('Workers')}
        rows={workers}
        getKey={({ id }) => id}
        columns={[
          { title: t('Machine'), class: 'main', cell: ({ name }) => name },
          { title: t('State'), cell: ({ state }) => <Badge tone={TONES[state]}>{STATE_NAMES[state]}</Badge> },
          {
            title: t('Languages'),
            class: 'wide-only',
            cell: ({ languages }) => languages.map(languageName).join(', '),
          },
          {
            title: t('Busy'),
            class: 'number',
            cell: ({ busy, jobs }) => t('{count} of {total}', { count: busy, total: jobs }),
          },
          { title: t('Judged'), class: 'number', cell: ({ judged }) => judged },
          { title: t('Last heard'), class: 'number wide-only', cell: ({ seenAt }) => <Time at={seenAt} /> },
        ]}
      />
    </>
  );
}
