import type { VNode } from 'preact';
import type { ContestSummary } from '../../server/api/index.js';
import { formatCountdown } from '../components/format.js';
import { Badge } from '../components/page.js';
import { useServerTime } from '../data/session.js';
import { t } from '../i18n/translate.js';

export function PhaseBadge({ contest: { phase, virtual } }: { contest: ContestSummary }): VNode {
  if (virtual?.running) return <Badge tone="good">{t('Virtual')}</Badge>;
  if (phase === 'running') return <Badge tone="good">{t('Running')}</Badge>;
  return phase === 'upcoming' ? <Badge tone="info">{t('Upcoming')}</Badge> : <Badge tone="plain">{t('Ended')}</Badge>;
}

function findNextMoment(
  { phase, rules, start, deadline, end, virtual }: ContestSummary,
  now: number,
): [label: string, time: string] | undefined {
  if (virtual?.running) return [t('Ends in'), virtual.end];
  if (phase === 'upcoming') return [t('Starts in'), start];
  if (phase === 'ended') return undefined;
  if (rules !== 'homework') return [t('Ends in'), end];
  return now < Date.parse(deadline) || deadline === end ? [t('Due in'), deadline] : [t('Overdue. Closes in'), end];
}

/** Counts down by the server's clock, since contestants' clocks are often wrong. */
export function Clock({ contest }: { contest: ContestSummary }): VNode | null {
  const now = useServerTime();
  const next = findNextMoment(contest, now);
  if (!next) return null;
  return (
    <span class="clock" role="timer">
      <span class="muted">{next[0]}</span> <strong>{formatCountdown(Date.parse(next[1]) - now)}</strong>
    </span>
  );
}
