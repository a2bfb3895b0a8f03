import type { VNode } from 'preact';
import type { Contest } from '../../server/api/index.js';
import { Card } from '../components/page.js';
import { buildApiUrl } from '../data/request.js';
import { t } from '../i18n/translate.js';

export function ContestFiles({ contest }: { contest: Contest }): VNode {
  const params = { contest: contest.id };
  return (
    <Card title={t('Downloads')}>
      <div class="row">
        <a class="button" href={buildApiUrl('GET /api/v1/contests/:contest/sources.zip', { params })} download>
          {t('All sources as a zip')}
        </a>
        {contest.rules !== 'homework' && (
          <a class="button" href={buildApiUrl('GET /api/v1/contests/:contest/event-feed.ndjson', { params })} download>
            {t('Event feed for the ICPC resolver')}
          </a>
        )}
      </div>
    </Card>
  );
}
