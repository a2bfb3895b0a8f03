import { msg } from '../../i18n/message.js';
import { escapeFormula, formatSpreadsheet } from '../../report/csv.js';
import type { GROUP_ROUTES } from '../api/groups.js';
import type { Gradebook, UserGroup } from '../api/index.js';
import { HttpError } from '../base/http-error.js';
import { updateMembers } from '../contests/members.js';
import type { ServerContext } from '../context/server-context.js';
import { CSV, toAttachment } from '../http/attachment.js';
import type { Handlers } from '../http/handlers.js';
import { buildGradebook } from '../scoring/gradebook.js';
import type { StoredGroup } from '../store/groups.js';

function toSpreadsheetRows({ homeworks, rows }: Gradebook): unknown[][] {
  return [
    ['name', 'display name', 'total', ...homeworks.map(({ name }) => escapeFormula(name))],
    ...rows.map(({ user, total, marks }) => [
      escapeFormula(user.name),
      escapeFormula(user.displayName),
      total,
      ...marks.map((mark) => mark?.score),
    ]),
  ];
}

export function createGroupHandlers(context: ServerContext): Handlers<typeof GROUP_ROUTES> {
  const { database, groups, users, contests } = context;
  const toGroupView = ({ id, name }: StoredGroup): UserGroup => ({ name, members: users.listByGroup(id) });

  return {
    'GET /api/v1/groups': () => groups.all().map(toGroupView),

    'POST /api/v1/groups': ({ body }) =>
      database.transaction(() => {
        const group = groups.add(body.name);
        for (const name of body.members) groups.addMember(group, users.requireNamed(name, 'members').id);
        return toGroupView(group);
      }),

    'PATCH /api/v1/groups/:group': ({ params, body }) =>
      database.transaction(() => {
        const before = groups.require(params.group);
        const group = groups.rename(before, body.name ?? before.name);
        for (const name of body.add) groups.addMember(group, users.requireNamed(name, 'add').id);
        for (const name of body.remove) groups.removeMember(group, users.requireNamed(name, 'remove').id);
        updateMembers(context, [group.id]);
        return toGroupView(group);
      }),

    'DELETE /api/v1/groups/:group'({ params }) {
      const group = groups.require(params.group);
      const given = contests.all().find((contest) => contest.groups.includes(group.id));
      if (given)
        throw new HttpError(409, msg('"{name}" is given to this group, so the group is kept', { name: given.name }));
      groups.remove(group);
    },

    'GET /api/v1/groups/:group/gradebook': ({ params }) => buildGradebook(context, groups.require(params.group)),

    async 'GET /api/v1/groups/:group/gradebook.csv'({ params }) {
      const gradebook = await buildGradebook(context, groups.require(params.group));
      return toAttachment(`${gradebook.group}.csv`, CSV, await formatSpreadsheet(toSpreadsheetRows(gradebook)));
    },
  };
}
