/** What an entrant must know before they submit, on every tab of a contest. */
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Contest } from '../../server/api/index.js';
import { ActionButton } from '../components/action.js';
import { Notice } from '../components/page.js';
import { callApi } from '../data/request.js';
import type { Resource } from '../data/resource.js';
import { useServerTime, useSession } from '../data/session.js';
import { formatContestLength } from './list.js';
import { t } from '../i18n/translate.js';

export function LateNotice({ contest: { phase, deadline, end, latePenalty } }: { contest: Contest }): VNode | null {
  const now = useServerTime();
  if (useSession().isAdmin || phase !== 'running' || deadline === end || now < Date.parse(deadline)) return null;
  return (
    <Notice tone="warn">
      {latePenalty > 0
        ? t('The deadline has passed. A submission now loses {percent}% of its points, and never lowers a mark.', {
            percent: latePenalty,
          })
        : t('The deadline has passed. A submission now is marked as late.')}
    </Notice>
  );
}

/** Offers a virtual participation, and fetches the contest again when it ends, since no event tells of that. */
export function VirtualNotice({ contest, resource }: { contest: Contest; resource: Resource<Contest> }): VNode | null {
  const { id, virtual, mayStartVirtual } = contest;
  const now = useServerTime();
  useEffect(() => {
    if (virtual?.running && now >= Date.parse(virtual.end)) resource.reload();
  }, [now]);
  if (virtual && !virtual.running)
    return <Notice tone="plain">{t('Your virtual participation has ended. What you submit now is practice.')}</Notice>;
  if (!mayStartVirtual) return null;
  async function start(): Promise<void> {
    resource.set(await callApi('POST /api/v1/contests/:contest/virtual-participation', { params: { contest: id } }));
  }
  return (
    <Notice tone="plain">
      <div class="row apart">
        {t('You can take part on your own clock, beside the real entrants as they stood at each minute.')}
        <ActionButton
          label={t('Take part virtually')}
          warning={t(
            'Your clock starts now and runs for {length}. It cannot be paused or started again. The real results do not change.',
            { length: formatContestLength(contest) },
          )}
          run={start}
        />
      </div>
    </Notice>
  );
}
