import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { User } from '../../server/api/index.js';
import { call } from '../data/request.js';
import { useResource } from '../data/resource.js';
import { useVisit } from '../data/session.js';
import { Toggle } from '../parts/form.js';
import { capitalised } from '../parts/format.js';
import { Badge, Loaded } from '../parts/page.js';
import { PAGE_ROWS, Pager, Table } from '../parts/table.js';
import { EditUser } from './edit-user.js';
import { AddUser, ImportUsers } from './new-users.js';

function roleOf({ role, disabled }: User): VNode {
  if (disabled) return <Badge tone="bad">Disabled</Badge>;
  return <Badge tone={role === 'admin' ? 'info' : 'plain'}>{capitalised(role)}</Badge>;
}

function UserTable({ users, onEdit }: { users: readonly User[]; onEdit: (user: User) => void }): VNode {
  const [{ search, page }, setView] = useState({ search: '', page: 0 });
  const found = users.filter(({ name, displayName }) =>
    `${name} ${displayName}`.toLowerCase().includes(search.toLowerCase()),
  );
  const editButton = (user: User): VNode => (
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
      <Table
        label="Accounts"
        rows={found.slice(page * PAGE_ROWS, (page + 1) * PAGE_ROWS)}
        keyOf={({ name }) => name}
        empty="No account matches."
        columns={[
          { title: 'User name', class: 'main', cell: ({ name }) => name },
          { title: 'Display name', class: 'main', cell: ({ displayName }) => displayName },
          { title: 'Role', cell: roleOf },
          { title: 'Change', class: 'fit', cell: editButton },
        ]}
      />
    </>
  );
}

export function UserAdmin(): VNode {
  const { registration, setSession, reloadSession } = useVisit();
  const users = useResource('GET /api/v1/users');
  const [edited, setEdited] = useState<User>();
  async function setRegistration(isOpen: boolean): Promise<void> {
    await call('PUT /api/v1/settings', { body: { registration: isOpen } });
    setSession(await call('GET /api/v1/session'));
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
        <ImportUsers onAdded={users.reload} />
      </div>
      <Loaded from={users}>{(all) => <UserTable users={all} onEdit={setEdited} />}</Loaded>
      {edited && <EditUser user={edited} onClose={closeEditor} />}
    </>
  );
}
