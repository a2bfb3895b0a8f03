import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Reply, User } from '../../server/api/index.js';
import { call } from '../data/request.js';
import { Action, Dialog } from '../parts/action.js';
import { Block } from '../parts/block.js';
import { Check, type Entries, Form, Input } from '../parts/form.js';
import { Time } from '../parts/time.js';

export function EditUser({ user, onClose }: { user: User; onClose: () => void }): VNode {
  const [link, setLink] = useState<Reply<'POST /api/v1/users/:name/reset-link'>>();
  const params = { name: user.name };
  const isPerson = user.role !== 'worker';
  async function save({ text, has }: Entries): Promise<void> {
    const edited = {
      displayName: text('displayName'),
      role: has('admin') ? 'admin' : 'contestant',
      disabled: has('disabled'),
    } as const;
    // The other fields may have been changed elsewhere since this page was loaded.
    const changes = Object.entries(edited).filter(([field, value]) => user[field as keyof typeof edited] !== value);
    await call('PATCH /api/v1/users/:name', { params, body: Object.fromEntries(changes) });
    onClose();
  }
  return (
    <Dialog title={`Account ${user.name}`} onClose={onClose}>
      <Form action="Save" onSubmit={save} onCancel={onClose}>
        <Input label="Display name" name="displayName" required defaultValue={user.displayName} />
        <div class="stack tight">
          {isPerson && (
            <Check name="admin" defaultChecked={user.role === 'admin'}>
              Admin
            </Check>
          )}
          <Check name="disabled" defaultChecked={user.disabled}>
            Disabled: {isPerson ? 'it cannot sign in, and its sessions and token end' : 'its token ends'}
          </Check>
        </div>
        {isPerson && (
          <div class="row">
            <Action
              label="Make a password reset link"
              run={async () => setLink(await call('POST /api/v1/users/:name/reset-link', { params }))}
            />
          </div>
        )}
        {link && (
          <div class="stack tight">
            <Block label="Reset link" text={location.origin + link.path} wraps />
            <p class="muted small">
              Give it to the account's owner. It works once, until <Time at={link.expiresAt} dated />.
            </p>
          </div>
        )}
      </Form>
    </Dialog>
  );
}
