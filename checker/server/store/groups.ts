import { msg } from '../../i18n/message.js';
import { HttpError, requireFound } from '../base/http-error.js';
import type { Database, SqlValues } from './database.js';
import { toNameKey } from './users.js';

export interface StoredGroup {
  readonly id: number;
  readonly name: string;
}

/** Groups of accounts, such as classes. */
export class Groups {
  constructor(private readonly database: Database) {}

  all(): StoredGroup[] {
    return this.#select('true ORDER BY name_key');
  }

  byId(id: number): StoredGroup | undefined {
    return this.#select('id = :id', { id })[0];
  }

  byName(name: string): StoredGroup | undefined {
    return this.#select('name_key = :key', { key: toNameKey(name) })[0];
  }

  require(name: string): StoredGroup {
    return requireFound(this.byName(name), 'group');
  }

  add(name: string): StoredGroup {
    this.#requireUnused(name);
    const sql = 'INSERT INTO user_groups (name, name_key) VALUES (:name, :key)';
    return { id: this.database.insert(sql, { name, key: toNameKey(name) }), name };
  }

  rename({ id }: StoredGroup, name: string): StoredGroup {
    this.#requireUnused(name, id);
    this.database.run('UPDATE user_groups SET name = :name, name_key = :key WHERE id = :id', {
      id,
      name,
      key: toNameKey(name),
    });
    return { id, name };
  }

  remove({ id }: StoredGroup): void {
    this.database.run('DELETE FROM user_groups WHERE id = :id', { id });
  }

  /** The ids of the users who are in any of these groups. */
  listMembers(groups: readonly number[]): number[] {
    const sql = 'SELECT user_id AS id FROM group_members WHERE group_id IN (SELECT value FROM json_each(:groups))';
    return this.database.queryAll<{ id: number }>(sql, { groups: JSON.stringify(groups) }).map(({ id }) => id);
  }

  addMember({ id }: StoredGroup, user: number): void {
    this.database.run('INSERT OR IGNORE INTO group_members VALUES (:id, :user)', { id, user });
  }

  removeMember({ id }: StoredGroup, user: number): void {
    this.database.run('DELETE FROM group_members WHERE group_id = :id AND user_id = :user', { id, user });
  }

  #requireUnused(name: string, own?: number): void {
    const other = this.byName(name);
    if (other && other.id !== own)
      throw new HttpError(409, msg('there is a group "{name}" already', { name: other.name }));
  }

  #select(condition: string, values?: SqlValues): StoredGroup[] {
    return this.database.queryAll(`SELECT id, name FROM user_groups WHERE ${condition}`, values);
  }
}
