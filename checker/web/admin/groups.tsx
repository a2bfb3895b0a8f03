import type { VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import { Form, type FormValues, Input, TextArea } from '../components/form.js';
import { Card, Loaded } from '../components/page.js';
import { Table } from '../components/table.js';
import { buildPath } from '../data/paths.js';
import { callApi } from '../data/request.js';
import { useResource } from '../data/resource.js';
import { parseNames } from './name-list.js';
import { t } from '../i18n/translate.js';

export function GroupList(): VNode {
  const { route } = useLocation();
  async function create({ text }: FormValues): Promise<void> {
    const { name } = await callApi('POST /api/v1/groups', {
      body: { name: text('name'), members: parseNames(text('members')) },
    });
    route(buildPath('admin', 'groups', name));
  }
  return (
    <div class="columns">
      <Loaded from={useResource('GET /api/v1/groups')}>
        {(groups) => (
          <Table
            label={t('Groups')}
            rows={groups}
            getKey={({ name }) => name}
            empty={t('There are no groups yet.')}
            columns={[
              {
                title: t('Group and its gradebook'),
                class: 'main',
                cell: ({ name }) => <a href={buildPath('admin', 'groups', name)}>{name}</a>,
              },
              { title: t('Members'), class: 'number', cell: ({ members }) => members.length },
            ]}
          />
        )}
      </Loaded>
      <Card title={t('New group')}>
        <Form action={t('Make the group')} onSubmit={create}>
          <Input label={t('Name')} name="name" required maxLength={100} autocomplete="off" />
          <TextArea
            label={t('Members')}
            name="members"
            hint={t('User names, one a line. A column "group" in a file of accounts makes groups too.')}
          />
        </Form>
      </Card>
    </div>
  );
}
