import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { CreatedUser } from '../../server/api/index.js';
import { callApi } from '../data/request.js';
import { TextBlock } from '../components/text-block.js';
import { Checkbox, type FormValues, Form, Input } from '../components/form.js';
import { Card } from '../components/page.js';
import type { IssuedPasswords } from './issued-passwords.js';
import { t } from '../i18n/translate.js';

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
    <Card title={t('Add one account')}>
      <Form action={t('Add the account')} onSubmit={add} clears>
        <div class="fields">
          <Input label={t('User name')} name="name" required autocomplete="off" autocapitalize="none" />
          <Input label={t('Display name')} name="displayName" placeholder={t('Optional')} autocomplete="off" />
        </div>
        <Checkbox name="admin">{t('Make it an admin')}</Checkbox>
      </Form>
      {made && <TextBlock label={t('Password of {name}, shown only now', { name: made.name })} text={made.password} />}
    </Card>
  );
}

export function ImportUsers({ onImported }: { onImported: (made: IssuedPasswords) => void }): VNode {
  async function upload({ file }: FormValues): Promise<void> {
    onImported(await callApi('POST /api/v1/user-imports', { upload: file('file', 'text/csv') }));
  }
  return (
    <Card title={t('Add many from a spreadsheet')}>
      <Form action={t('Import')} onSubmit={upload} clears>
        <Input
          label={t('CSV file')}
          name="file"
          type="file"
          accept=".csv,.tsv,.txt"
          hint={t(
            'Its columns are username, display name, password and group. Only the first is needed: missing passwords are made up.',
          )}
          required
        />
      </Form>
    </Card>
  );
}
