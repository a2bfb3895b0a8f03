import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { pluralize } from '../../report/text.js';
import type { User } from '../../server/api/index.js';
import { callApi } from '../data/request.js';
import { useResource } from '../data/resource.js';
import { useSession } from '../data/session.js';
import { ActionButton } from '../components/action.js';
import { Checkbox, Toggle } from '../components/form.js';
import { capitalise } from '../components/format.js';
import { Badge, Loaded } from '../components/page.js';
import { PAGE_ROWS, Pager, Table } from '../components/table.js';
import { EditUser } from './edit-user.js';
import { type IssuedPasswords, IssuedPasswordsNotice, useIssuedPasswords } from './issued-passwords.js';
import { AddUser, ImportUsers } from './new-users.js';

function renderRole({ role, disabled }: User): VNode {
  if (disabled) return <Badge tone="bad">Disabled</Badge>;
  return <Badge tone={role === 'admin' ? 'info' : 'plain'}>{capitalise(role)}</Badge>;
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
    const issued = await callApi('POST /api/v1/password-issues', { body: { names: [...selected] } });
    onIssued({ verb: 'Issued new passwords for', ...issued });
    setSelected(new Set());
  }
  const renderSelectBox = ({ name, role }: User): VNode | undefined =>
    role === 'worker' || name === own ? undefined : (
      <input
        type="checkbox"
        aria-label={`Select ${name}`}
        checked={selected.has(name)}
        onInput={({ currentTarget }) => select([name], currentTarget.checked)}
      />
    );
  const renderEditButton = (user: User): VNode => (
    <button class="quiet" aria-label={`Edit ${user.name}`} onClick={() => onEdit(user)}>
      Edit
    </button>
  );
  return (
    <>
      <div class="row apart">
        <input
          type="search"
          aria-label="Find an account"
          placeholder="Find an account"
          onInput={({ currentTarget }) => setView({ search: currentTarget.value, page: 0 })}
        />
        <Pager page={page} total={found.length} onChange={(to) => setView({ search, page: to })} />
      </div>
      <div class="row">
        <Checkbox
          checked={contestants.length > 0 && contestants.every((name) => selected.has(name))}
          onChange={(isOn) => select(contestants, isOn)}
        >
          Select every contestant{search && ' that matches'}
        </Checkbox>
        {selected.size > 0 && (
          <ActionButton
            label="Issue new passwords"
            warning={`The present passwords, sessions and tokens of ${pluralize(selected.size, 'account')} will stop working.`}
            run={issue}
          />
        )}
      </div>
      <Table
        label="Accounts"
        rows={found.slice(page * PAGE_ROWS, (page + 1) * PAGE_ROWS)}
        getKey={({ name }) => name}
        empty="No account matches."
        columns={[
          { title: 'Select', class: 'fit', cell: renderSelectBox },
          { title: 'User name', class: 'main', cell: ({ name }) => name },
          { title: 'Display name', class: 'main', cell: ({ displayName }) => displayName },
          { title: 'Role', cell: renderRole },
          { title: 'Change', class: 'fit', cell: renderEditButton },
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
        Open registration: anyone who can reach this site may make an account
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
