import type { VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import type { Contest } from '../../server/api/index.js';
import { callApi, buildApiUrl } from '../data/request.js';
import { useSession } from '../data/session.js';
import { ActionButton } from '../components/action.js';
import { Card } from '../components/page.js';
import { ContestSettings } from './contest-settings.js';
import { Disqualifications } from './disqualifications.js';
import { RejudgeButton } from './rejudges.js';
import { t } from '../i18n/translate.js';

interface Props {
  readonly contest: Contest;
  readonly onChange: (contest: Contest) => void;
}

function FreezeButton({ contest: { id, frozen, freeze }, onChange }: Props): VNode {
  const { skewMs } = useSession();
  const hasFrozenBefore = freeze !== null && Date.parse(freeze) <= Date.now() + skewMs;
  async function toggle(): Promise<void> {
    onChange(
      await callApi('PUT /api/v1/contests/:contest/frozen', { params: { contest: id }, body: { frozen: !frozen } }),
    );
  }
  if (frozen)
    return <ActionButton label={t('Unfreeze')} warning={t('Everyone will see all results at once.')} run={toggle} />;
  const warning = hasFrozenBefore
    ? t('Only admins will see the results since the freeze first began, until you unfreeze.')
    : t('Only admins will see new results, until you unfreeze.');
  return <ActionButton label={t('Freeze now')} warning={warning} run={toggle} />;
}

function describeAudience({ rules, phase, frozen, public: isPublic }: Contest): string {
  if (rules === 'homework') return t('Each student sees only their own marks.');
  if (rules === 'oi' && phase !== 'ended') return t('Only admins see results until the end.');
  if (frozen) return t('It is frozen: only admins see later results.');
  return isPublic ? t('It is live for everyone.') : t('It is live for entrants.');
}

export function ManageContest({ contest, onChange }: Props): VNode {
  const { route } = useLocation();
  const { id, plan, problems } = contest;
  const params = { contest: id };
  const isHomework = contest.rules === 'homework';
  async function remove(): Promise<void> {
    await callApi('DELETE /api/v1/contests/:contest', { params });
    route('/contests');
  }
  return (
    <div class="columns">
      <div class="stack">
        <Card title={isHomework ? t('Marks') : t('Scoreboard')}>
          <p class="muted">
            {describeAudience(contest)} {t('The files always hold all results.')}
          </p>
          <div class="row">
            {!isHomework && <FreezeButton contest={contest} onChange={onChange} />}
            {(['csv', 'json'] as const).map((format) => (
              <a
                class="button"
                href={buildApiUrl(`GET /api/v1/contests/:contest/results.${format}`, { params })}
                download={`${id}.${format}`}
              >
                {t('Results as {format}', { format: format.toUpperCase() })}
              </a>
            ))}
          </div>
        </Card>
        <Card title={t('Rejudge')}>
          <div class="row">
            <RejudgeButton label={isHomework ? t('Rejudge the homework') : t('Rejudge the contest')} scope={params} />
            {problems.map(({ id: problem, label }) => (
              <RejudgeButton label={t('Rejudge {label}', { label })} scope={{ ...params, problem }} />
            ))}
          </div>
        </Card>
        <Disqualifications contest={contest} onChange={onChange} />
        <Card title={t('Remove')}>
          <p class="muted">{t('It can be removed only while it has no submissions.')}</p>
          <div class="row">
            <ActionButton
              label={isHomework ? t('Remove the homework') : t('Remove the contest')}
              warning={t('This cannot be undone.')}
              run={remove}
            />
          </div>
        </Card>
      </div>
      {plan && (
        <Card title={t('Settings')}>
          <ContestSettings contest={contest} plan={plan} onChange={onChange} />
        </Card>
      )}
    </div>
  );
}
