import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { CreatedUser } from '../../server/api/index.js';
import { call } from '../data/request.js';
import { Block } from '../parts/block.js';
import { Check, type Entries, Form, Input } from '../parts/form.js';
import { Card } from '../parts/page.js';
import type { HandOut } from './hand-outs.js';

export function AddUser({ onAdded }: { onAdded: () => void }): VNode {
  const [made, setMade] = useState<CreatedUser>();
  async function add({ text, has }: Entries): Promise<void> {
    const displayName = text('displayName').trim() || undefined;
    setMade(
      await call('POST /api/v1/users', {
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
        <Check name="admin">Make it an admin</Check>
      </Form>
      {made && <Block label={`Password of ${made.name}, shown only now`} text={made.password} />}
    </Card>
  );
}

export function ImportUsers({ onImported }: { onImported: (made: HandOut) => void }): VNode {
  async function upload({ file }: Entries): Promise<void> {
    onImported({ verb: 'Made', ...(await call('POST /api/v1/user-imports', { upload: file('file', 'text/csv') })) });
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
