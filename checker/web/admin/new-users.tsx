import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { CreatedUser } from '../../server/api/index.js';
import { callApi } from '../data/request.js';
import { TextBlock } from '../components/text-block.js';
import { Checkbox, type FormValues, Form, Input } from '../components/form.js';
import { Card } from '../components/page.js';
import type { IssuedPasswords } from './issued-passwords.js';

export function AddUser({ onAdded }: { onAdded: () => void }): VNode {
  const [made, setMade] = useState<CreatedUser>();
  async function add({ text, has }: FormValues): Promise<void> {
    const displayName = text('displayName').trim() || undefined;
    setMade(
      await callApi('POST /api/v1/users', {
        body: { name: text('name'), displayName, role: has('admin') ? 'admin' : 'contestant' },
      }),
    );
    onAdded();
  }
  return (
    <Card title="Add one account">
      <Form action="Add the account" onSubmit={add} clears>
        <div class="fields">
          <Input label="User name" name="name" required autocomplete="off" autocapitalize="none" />
          <Input label="Display name" name="displayName" placeholder="Optional" autocomplete="off" />
        </div>
        <Checkbox name="admin">Make it an admin</Checkbox>
      </Form>
      {made && <TextBlock label={`Password of ${made.name}, shown only now`} text={made.password} />}
    </Card>
  );
}

export function ImportUsers({ onImported }: { onImported: (made: IssuedPasswords) => void }): VNode {
  async function upload({ file }: FormValues): Promise<void> {
    onImported({ verb: 'Made', ...(await callApi('POST /api/v1/user-imports', { upload: file('file', 'text/csv') })) });
  }
  return (
    <Card title="Add many from a spreadsheet">
      <Form action="Import" onSubmit={upload} clears>
        <Input
          label="CSV file"
          name="file"
          type="file"
          accept=".csv,.tsv,.txt"
          hint="Its columns are name, display name and password. Only the name is needed: missing passwords are made up."
          required
        />
      </Form>
    </Card>
  );
}
