import type { VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import type { Person, RequestInput, UserGroup } from '../../server/api/index.js';
import { ActionButton } from '../components/action.js';
import { Form, type FormValues, Input, TextArea } from '../components/form.js';
import { Card, Heading, Loaded, NotFound } from '../components/page.js';
import { Table } from '../components/table.js';
import { buildPath } from '../data/paths.js';
import { buildApiUrl, callApi } from '../data/request.js';
import { useResource } from '../data/resource.js';
import { GradebookTable } from './gradebook.js';
import { parseNames } from './name-list.js';
import { t } from '../i18n/translate.js';

function GroupDetails({ group, onChange }: { group: UserGroup; onChange: () => void }): VNode {
  const { route } = useLocation();
  const params = { group: group.name };
  const gradebook = useResource(
    'GET /api/v1/groups/:group/gradebook',
    { params },
    ({ type }) => type === 'queue' || type === 'contest',
  );
  async function change(body: RequestInput<'PATCH /api/v1/groups/:group', 'body'>): Promise<void> {
    const { name } = await callApi('PATCH /api/v1/groups/:group', { params, body });
    if (name !== group.name) {
      route(buildPath('admin', 'groups', name), true);
      return;
    }
    onChange();
    gradebook.reload();
  }
  async function remove(): Promise<void> {
    await callApi('DELETE /api/v1/groups/:group', { params });
    route('/admin/groups');
  }
  const renderRemoveButton = ({ name }: Person): VNode => (
    <ActionButton
      label={t('Remove')}
      warning={t(
        '{name} will leave this group and its gradebook. What they have submitted still counts in each homework and contest.',
        { name },
      )}
      run={() => change({ remove: [name] })}
    />
  );
  return (
    <>
      <Heading title={group.name}>
        <a class="button" href={buildApiUrl('GET /api/v1/groups/:group/gradebook.csv', { params })} download>
          {t('Gradebook as CSV')}
        </a>
      </Heading>
      <Loaded from={gradebook}>{(book) => <GradebookTable gradebook={book} />}</Loaded>
      <div class="columns">
        <Table
          label={t('Members')}
          rows={group.members}
          getKey={({ name }) => name}
          empty={t('This group has no members yet.')}
          columns={[
            { title: t('User name'), class: 'main', cell: ({ name }) => name },
            { title: t('Display name'), class: 'main', cell: ({ displayName }) => displayName },
            { title: t('Change'), class: 'fit', cell: renderRemoveButton },
          ]}
        />
        <div class="stack">
          <Card title={t('Add members')}>
            <Form
              action={t('Add')}
              onSubmit={({ text }: FormValues) => change({ add: parseNames(text('names')) })}
              clears
            >
              <TextArea
                label={t('User names')}
                name="names"
                hint={t('They also get the homework and contests that have not ended.')}
                required
              />
            </Form>
          </Card>
          <Card title={t('Settings')}>
            <Form action={t('Rename')} onSubmit={({ text }: FormValues) => change({ name: text('name') })}>
              <Input label={t('Name')} name="name" required maxLength={100} defaultValue={group.name} />
            </Form>
            <div class="row">
              <ActionButton label={t('Remove the group')} warning={t('Its accounts are kept.')} run={remove} />
            </div>
          </Card>
        </div>
      </div>
    </>
  );
}

/** A group's gradebook and its members. `id` is its name. */
export function GroupPage({ id }: { id: string }): VNode {
  const groups = useResource('GET /api/v1/groups');
  return (
    <Loaded from={groups}>
      {(all) => {
        const group = all.find(({ name }) => name.toLowerCase() === id.toLowerCase());
        return group ? (
          <GroupDetails group={group} onChange={groups.reload} />
        ) : (
          <NotFound message={t('There is no such group.')} />
        );
      }}
    </Loaded>
  );
}
