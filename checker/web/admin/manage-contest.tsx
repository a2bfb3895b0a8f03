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

export function ManageContest({
  contest,
  onChange,
}: {
  contest: Contest;
  onChange: (contest: Contest) => void;
}): VNode {
  const { route } = useLocation();
  const { skewMs } = useSession();
  const { id, frozen, plan, problems } = contest;
  const params = { contest: id };
  const hasFrozenBefore = contest.freeze !== null && Date.parse(contest.freeze) <= Date.now() + skewMs;
  async function toggleFreeze(): Promise<void> {
    onChange(await callApi('PUT /api/v1/contests/:contest/frozen', { params, body: { frozen: !frozen } }));
  }
  async function remove(): Promise<void> {
    await callApi('DELETE /api/v1/contests/:contest', { params });
    route('/contests');
  }
  return (
    <div class="columns">
      <div class="stack">
        <Card title="Scoreboard">
          <p class="muted">
            {frozen
              ? 'It is frozen: only admins see later results.'
              : `It is live for ${contest.public ? 'everyone' : 'entrants'}.`}{' '}
            The files always hold all results.
          </p>
          <div class="row">
            <ActionButton
              label={frozen ? 'Unfreeze' : 'Freeze now'}
              warning={
                frozen
                  ? 'Everyone will see all results at once.'
                  : `Only admins will see ${hasFrozenBefore ? 'the results since the freeze first began' : 'new results'}, until you unfreeze.`
              }
              run={toggleFreeze}
            />
            {(['csv', 'json'] as const).map((format) => (
              <a
                class="button"
                href={buildApiUrl(`GET /api/v1/contests/:contest/results.${format}`, { params })}
                download={`${id}.${format}`}
              >
                Results as {format.toUpperCase()}
              </a>
            ))}
          </div>
        </Card>
        <Card title="Rejudge">
          <div class="row">
            <RejudgeButton label="Rejudge the contest" scope={params} />
            {problems.map((problem) => (
              <RejudgeButton label={`Rejudge ${problem.label}`} scope={{ ...params, problem: problem.id }} />
            ))}
          </div>
        </Card>
        <Disqualifications contest={contest} onChange={onChange} />
        <Card title="Remove">
          <p class="muted">Only a contest with no submissions can be removed.</p>
          <div class="row">
            <ActionButton label="Remove the contest" warning="This cannot be undone." run={remove} />
          </div>
        </Card>
      </div>
      {plan && (
        <Card title="Settings">
          <ContestSettings contest={contest} plan={plan} onChange={onChange} />
        </Card>
      )}
    </div>
  );
}
