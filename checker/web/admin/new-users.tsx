import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { counted } from '../../report/text.js';
import type { CreatedUser, Reply } from '../../server/api/index.js';
import { call } from '../data/request.js';
import { Block } from '../parts/block.js';
import { Check, type Entries, Form, Input } from '../parts/form.js';
import { Card, Notice } from '../parts/page.js';

interface Props {
  readonly onAdded: () => void;
}

export function AddUser({ onAdded }: Props): VNode {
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

function Imported({ users, csv }: Reply<'POST /api/v1/user-imports'>): VNode {
  const url = useMemo(() => URL.createObjectURL(new Blob([csv], { type: 'text/csv' })), [csv]);
  useEffect(() => () => URL.revokeObjectURL(url), [url]);
  return (
    <Notice tone="good">
      Made {counted(users.length, 'account')}.{' '}
      <a href={url} download="accounts.csv">
        Save their passwords
      </a>{' '}
      before you leave this page: they cannot be shown again.
    </Notice>
  );
}

export function ImportUsers({ onAdded }: Props): VNode {
  const [imports, setImports] = useState<Reply<'POST /api/v1/user-imports'>[]>([]);
  async function upload({ file }: Entries): Promise<void> {
    setImports([...imports, await call('POST /api/v1/user-imports', { upload: file('file', 'text/csv') })]);
    onAdded();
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
      {imports.map((made) => (
        <Imported {...made} />
      ))}
    </Card>
  );
}
