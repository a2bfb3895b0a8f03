import type { VNode } from 'preact';
import type { Contest } from '../../server/api/index.js';
import { callApi } from '../data/request.js';
import { ActionButton, useConfirmation } from '../components/action.js';
import { type FormValues, Form, Input } from '../components/form.js';
import { Card } from '../components/page.js';
import { t } from '../i18n/translate.js';

export function Disqualifications({
  contest,
  onChange,
}: {
  contest: Contest;
  onChange: (contest: Contest) => void;
}): VNode {
  const [ask, dialog] = useConfirmation();
  async function set(name: string, disqualified: boolean): Promise<void> {
    const params = { contest: contest.id, name };
    onChange(await callApi('PUT /api/v1/contests/:contest/disqualified/:name', { params, body: { disqualified } }));
  }
  async function disqualify({ text }: FormValues): Promise<boolean> {
    const name = text('name').trim();
    const agrees = await ask(
      t('Disqualify'),
      t('{name} will leave this contest and its results. You can reinstate them.', { name }),
    );
    if (agrees) await set(name, true);
    return agrees;
  }
  return (
    <Card title={t('Disqualified')}>
      {contest.disqualified.map(({ name, displayName }) => (
        <div class="row apart" key={name}>
          <span>
            <bdi>{displayName}</bdi> <span class="muted small">{name !== displayName && name}</span>
          </span>
          <ActionButton label={t('Reinstate')} run={() => set(name, false)} />
        </div>
      ))}
      <Form action={t('Disqualify')} onSubmit={disqualify} clears>
        <Input
          label={t('User name')}
          name="name"
          hint={t('Only this contest is affected.')}
          required
          autocapitalize="none"
        />
      </Form>
      {dialog}
    </Card>
  );
}
