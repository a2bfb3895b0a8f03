import type { VNode } from 'preact';
import type { ContestSummary } from '../../server/api/index.js';
import { useServerTime } from '../data/session.js';
import { formatCountdown } from '../components/format.js';
import { Badge } from '../components/page.js';

export function PhaseBadge({ contest: { phase } }: { contest: ContestSummary }): VNode {
  if (phase === 'running') return <Badge tone="good">Running</Badge>;
  return phase === 'upcoming' ? <Badge tone="info">Upcoming</Badge> : <Badge tone="plain">Ended</Badge>;
}

/** Counts down by the server's clock, since contestants' clocks are often wrong. */
export function Clock({ contest: { phase, start, end } }: { contest: ContestSummary }): VNode | null {
  const now = useServerTime();
  if (phase === 'ended') return null;
  return (
    <span class="clock" role="timer">
      <span class="muted">{phase === 'upcoming' ? 'Starts in' : 'Ends in'}</span>{' '}
      <strong>{formatCountdown(Date.parse(phase === 'upcoming' ? start : end) - now)}</strong>
    </span>
  );
}
