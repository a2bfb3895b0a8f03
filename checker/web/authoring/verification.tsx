import type { VNode } from 'preact';
import type { ProblemSettings, VerificationSummary } from '../../server/api/index.js';
import { ActionButton } from '../components/action.js';
import { Badge, Card } from '../components/page.js';
import { callApi } from '../data/request.js';
import { t } from '../i18n/translate.js';

export function VerificationBadges({ of }: { of: VerificationSummary }): VNode {
  const { status, errors, warnings } = of;
  return (
    <span class="row badges">
      {status === 'unverified' && <Badge tone="plain">{t('Not verified')}</Badge>}
      {status === 'waiting' && <Badge tone="info">{t('Waiting to be verified')}</Badge>}
      {status === 'verifying' && <Badge tone="info">{t('Verifying')}</Badge>}
      {status === 'done' && errors === 0 && <Badge tone="good">{t('Verified')}</Badge>}
      {errors > 0 && <Badge tone="bad">{t('{errors, plural, one {# error} other {# errors}}', { errors })}</Badge>}
      {warnings > 0 && (
        <Badge tone="warn">{t('{warnings, plural, one {# warning} other {# warnings}}', { warnings })}</Badge>
      )}
    </span>
  );
}

export function VerificationCard(props: { settings: ProblemSettings; refresh: () => Promise<unknown> }): VNode {
  const { id: problem, verification, timeLimitPending } = props.settings;
  const { status, findings } = verification;
  async function verify(): Promise<void> {
    await callApi('POST /api/v1/problems/:problem/verification', { params: { problem } });
    await props.refresh();
  }
  return (
    <Card title={t('Verification')}>
      <div class="row apart">
        <div role="status">
          <VerificationBadges of={verification} />
        </div>
        {(status === 'done' || status === 'unverified') && (
          <ActionButton label={status === 'done' ? t('Verify again') : t('Verify')} run={verify} />
        )}
      </div>
      {timeLimitPending && status === 'verifying' && (
        <p>{t('Its time limit is being derived from its solutions. Submissions wait until then.')}</p>
      )}
      {findings.length > 0 && (
        <ul class="findings">
          {findings.map(({ severity, message }) => (
            <li>
              <Badge tone={severity === 'error' ? 'bad' : 'warn'}>
                {severity === 'error' ? t('Error') : t('Warning')}
              </Badge>
              <span class="as-typed">{message}</span>
            </li>
          ))}
        </ul>
      )}
    </Card>
  );
}
