import type { VNode } from 'preact';
import { VERDICT_WORDS } from '../../report/style.js';
import type { Status, Verdict } from '../../server/api/index.js';
import { capitalise, formatPointsOutOf } from '../components/format.js';
import { Badge, type Tone } from '../components/page.js';

const VERDICT_TONES: Readonly<Record<Verdict, Tone>> = {
  AC: 'good',
  WA: 'bad',
  TLE: 'warn',
  MLE: 'warn',
  OLE: 'warn',
  RTE: 'bad',
  CE: 'info',
  JE: 'odd',
};

export interface Judged {
  readonly status?: Status;
  readonly verdict: Verdict | null;
  readonly score?: number | null;
  readonly maxScore?: number | null;
}

export function formatVerdict({ status = 'done', verdict, score = null, maxScore = null }: Judged): string {
  if (verdict === null) return status === 'done' ? 'Finished' : capitalise(status);
  const text = capitalise(VERDICT_WORDS[verdict]);
  return score === null ? text : `${text} · ${formatPointsOutOf(score, maxScore)}`;
}

export function getVerdictTone({ verdict }: Judged): Tone {
  return verdict === null ? 'plain' : VERDICT_TONES[verdict];
}

export function VerdictBadge({ of }: { of: Judged }): VNode {
  return <Badge tone={getVerdictTone(of)}>{formatVerdict(of)}</Badge>;
}

/** The verdict in large type. Screen readers announce it when it changes. */
export function VerdictLine({ of }: { of: Judged }): VNode {
  return (
    <p class={`verdict ${getVerdictTone(of)} ${of.status === 'done' ? '' : 'waiting'}`} role="status">
      {formatVerdict(of)}
    </p>
  );
}
