import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Reply, User } from '../../server/api/index.js';
import { callApi } from '../data/request.js';
import { ActionButton, Dialog } from '../components/action.js';
import { TextBlock } from '../components/text-block.js';
import { Checkbox, type FormValues, Form, Input } from '../components/form.js';
import { Time } from '../components/time.js';
import { rich, t } from '../i18n/translate.js';

export function EditUser({ user, onClose }: { user: User; onClose: () => void }): VNode {
  const [link, setLink] = useState<Reply<'POST /api/v1/users/:name/reset-link'>>();
  const params = { name: user.name };
  const isPerson = user.role !== 'worker';
  async function save({ text, has }: FormValues): Promise<void> {
    const edited = {
      displayName: text('displayName'),
      role: has('admin') ? 'admin' : 'contestant',
      disabled: has('disabled'),
    } as const;
    // Send only the edited fields, since the others may have changed elsewhere since this page loaded.
    const changes = Object.entries(edited).filter(([field, value]) => user[field as keyof typeof edited] !== value);
    await callApi('PATCH /api/v1/users/:name', { params, body: Object.fromEntries(changes) });
    onClose();
  }
  return (
    <Dialog title={t('Account {name}', { name: user.name })} onClose={onClose}>
      <Form action={t('Save')} onSubmit={save} onCancel={onClose}>
        <Input label={t('Display name')} name="displayName" required defaultValue={user.displayName} />
        <div class="stack tight">
          {isPerson && (
            <Checkbox name="admin" defaultChecked={user.role === 'admin'}>
              {t('Admin')}
            </Checkbox>
          )}
          <Checkbox name="disabled" defaultChecked={user.disabled}>
            {isPerson
              ? t('Disabled: it cannot sign in, and its sessions and token end')
              : t('Disabled: its token ends')}
          </Checkbox>
        </div>
        {isPerson && (
          <div class="row">
            <ActionButton
              label={t('Make a password reset link')}
              run={async () => setLink(await callApi('POST /api/v1/users/:name/reset-link', { params }))}
            />
          </div>
        )}
        {link && (
          <div class="stack tight">
            <TextBlock label={t('Reset link')} text={location.origin + link.path} wraps />
            <p class="muted small">
              {rich("Give it to the account's owner. It works once, until {time}.", {
                time: <Time at={link.expiresAt} dated />,
              })}
            </p>
          </div>
        )}
      </Form>
    </Dialog>
  );
}
