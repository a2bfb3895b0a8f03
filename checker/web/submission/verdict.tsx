import type { VNode } from 'preact';
import { VERDICT_WORDS } from '../../report/style.js';
import type { Status, Verdict } from '../../server/api/index.js';
import { capitalised, pointsOutOf } from '../parts/format.js';
import { Badge, type Tone } from '../parts/page.js';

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

export function wordsOf({ status = 'done', verdict, score = null, maxScore = null }: Judged): string {
  if (verdict === null) return status === 'done' ? 'Finished' : capitalised(status);
  const words = capitalised(VERDICT_WORDS[verdict]);
  return score === null ? words : `${words} · ${pointsOutOf(score, maxScore)}`;
}

export function toneOf({ verdict }: Judged): Tone {
  return verdict === null ? 'plain' : VERDICT_TONES[verdict];
}

export function VerdictBadge({ of }: { of: Judged }): VNode {
  return <Badge tone={toneOf(of)}>{wordsOf(of)}</Badge>;
}

/** The verdict in large, which a screen reader announces when it changes. */
export function VerdictLine({ of }: { of: Judged }): VNode {
  return (
    <p class={`verdict ${toneOf(of)} ${of.status === 'done' ? '' : 'waiting'}`} role="status">
      {wordsOf(of)}
    </p>
  );
}
