import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { User } from '../../server/api/index.js';
import { callApi } from '../data/request.js';
import { useResource } from '../data/resource.js';
import { useSession } from '../data/session.js';
import { ActionButton } from '../components/action.js';
import { Checkbox, Toggle } from '../components/form.js';
import { Badge, Loaded } from '../components/page.js';
import { PAGE_ROWS, Pager, Table } from '../components/table.js';
import { EditUser } from './edit-user.js';
import { type IssuedPasswords, IssuedPasswordsNotice, useIssuedPasswords } from './issued-passwords.js';
import { AddUser, ImportUsers } from './new-users.js';
import { t } from '../i18n/translate.js';

const ROLES = { contestant: t('Contestant'), admin: t('Admin'), worker: t('Worker') };

function renderRole({ role, disabled }: User): VNode {
  if (disabled) return <Badge tone="bad">{t('Disabled')}</Badge>;
  return <Badge tone={role === 'admin' ? 'info' : 'plain'}>{ROLES[role]}</Badge>;
}

interface TableProps {
  readonly users: readonly User[];
  readonly onEdit: (user: User) => void;
  readonly onIssued: (batch: IssuedPasswords) => void;
}

function UserTable({ users, onEdit, onIssued }: TableProps): VNode {
  const own = useSession().user?.name;
  const [selected, setSelected] = useState<ReadonlySet<string>>(new Set());
  const [{ search, page }, setView] = useState({ search: '', page: 0 });
  const found = users.filter(({ name, displayName }) =>
    `${name} ${displayName}`.toLowerCase().includes(search.toLowerCase()),
  );
  const contestants = found.filter(({ role }) => role === 'contestant').map(({ name }) => name);
  function select(names: readonly string[], isOn: boolean): void {
    const changed = new Set(names);
    setSelected(new Set(isOn ? [...selected, ...names] : [...selected].filter((name) => !changed.has(name))));
  }
  async function issue(): Promise<void> {
    onIssued(await callApi('POST /api/v1/password-issues', { body: { names: [...selected] } }));
    setSelected(new Set());
  }
  const renderSelectBox = ({ name, role }: User): VNode | undefined =>
    role === 'worker' || name === own ? undefined : (
      <input
        type="checkbox"
        aria-label={t('Select {name}', { name })}
        checked={selected.has(name)}
        onInput={({ currentTarget }) => select([name], currentTarget.checked)}
      />
    );
  const renderEditButton = (user: User): VNode => (
    <button class="quiet" aria-label={t('Edit {name}', { name: user.name })} onClick={() => onEdit(user)}>
      {t('Edit')}
    </button>
  );
  return (
    <>
      <div class="row apart">
        <input
          type="search"
          aria-label={t('Find an account')}
          placeholder={t('Find an account')}
          onInput={({ currentTarget }) => setView({ search: currentTarget.value, page: 0 })}
        />
        <Pager page={page} total={found.length} onChange={(to) => setView({ search, page: to })} />
      </div>
      <div class="row">
        <Checkbox
          checked={contestants.length > 0 && contestants.every((name) => selected.has(name))}
          onChange={(isOn) => select(contestants, isOn)}
        >
          {search ? t('Select every contestant that matches') : t('Select every contestant')}
        </Checkbox>
        {selected.size > 0 && (
          <ActionButton
            label={t('Issue new passwords')}
            warning={t(
              'The present passwords, sessions and tokens of {count, plural, one {# account} other {# accounts}} will stop working.',
              { count: selected.size },
            )}
            run={issue}
          />
        )}
      </div>
      <Table
        label={t('Accounts')}
        rows={found.slice(page * PAGE_ROWS, (page + 1) * PAGE_ROWS)}
        getKey={({ name }) => name}
        empty={t('No account matches.')}
        columns={[
          { title: t('Select'), class: 'fit', cell: renderSelectBox },
          { title: t('User name'), class: 'main', cell: ({ name }) => name },
          { title: t('Display name'), class: 'main', cell: ({ displayName }) => displayName },
          { title: t('Role'), cell: renderRole },
          { title: t('Change'), class: 'fit', cell: renderEditButton },
        ]}
      />
    </>
  );
}

export function UserAdmin(): VNode {
  const { registration, setSession, reloadSession } = useSession();
  const users = useResource('GET /api/v1/users');
  const [edited, setEdited] = useState<User>();
  const [batches, addBatch] = useIssuedPasswords();
  function showImport(batch: IssuedPasswords): void {
    addBatch(batch);
    users.reload();
  }
  async function setRegistration(isOpen: boolean): Promise<void> {
    await callApi('PUT /api/v1/settings', { body: { registration: isOpen } });
    setSession(await callApi('GET /api/v1/session'));
  }
  function closeEditor(): void {
    setEdited(undefined);
    users.reload();
    reloadSession();
  }
  return (
    <>
      <Toggle isOn={registration} save={setRegistration}>
        {t('Open registration: anyone who can reach this site may make an account')}
      </Toggle>
      <div class="columns">
        <AddUser onAdded={users.reload} />
        <ImportUsers onImported={showImport} />
      </div>
      {batches.map((batch) => (
        <IssuedPasswordsNotice {...batch} />
      ))}
      <Loaded from={users}>{(all) => <UserTable users={all} onEdit={setEdited} onIssued={addBatch} />}</Loaded>
      {edited && <EditUser user={edited} onClose={closeEditor} />}
    </>
  );
}
