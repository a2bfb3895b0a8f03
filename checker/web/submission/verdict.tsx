import type { VNode } from 'preact';
import type { Status, Verdict } from '../../server/api/index.js';
import { formatPointsOutOf } from '../components/format.js';
import { Badge, type Tone } from '../components/page.js';
import { t } from '../i18n/translate.js';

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

export const VERDICT_NAMES: Readonly<Record<Verdict, string>> = {
  AC: t('Accepted'),
  WA: t('Wrong answer'),
  TLE: t('Time limit exceeded'),
  MLE: t('Memory limit exceeded'),
  OLE: t('Output limit exceeded'),
  RTE: t('Run-time error'),
  CE: t('Compile error'),
  JE: t('Judge error'),
};

const STATUS_NAMES: Readonly<Record<Status, string>> = {
  queued: t('Queued'),
  judging: t('Judging'),
  done: t('Finished'),
};

export interface Judged {
  readonly status?: Status;
  readonly verdict: Verdict | null;
  readonly score?: number | null;
  readonly maxScore?: number | null;
  readonly samplesOnly?: true;
  readonly totalTests?: number | null;
}

function hasHiddenResult({ status, verdict, samplesOnly }: Judged): boolean {
  return samplesOnly === true && status === 'done' && verdict === null;
}

export function formatVerdict(judged: Judged): string {
  const { status = 'done', verdict, score = null, maxScore = null } = judged;
  if (hasHiddenResult(judged)) return t('Result at the end');
  if (verdict === null) return STATUS_NAMES[status];
  const text = VERDICT_NAMES[verdict];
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
      {hasHiddenResult(of) && of.totalTests ? t('Samples passed; the result comes at the end') : formatVerdict(of)}
    </p>
  );
}
