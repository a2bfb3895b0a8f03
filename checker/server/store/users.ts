import { msg } from '../../i18n/message.js';
import type { AccountKind, Person, Settings, User } from '../api/index.js';
import { HttpError } from '../base/http-error.js';
import type { Database, SqlValues } from './database.js';

export interface Account extends User {
  readonly id: number;
}

export interface NewAccount {
  readonly name: string;
  readonly displayName?: string | undefined;
  readonly role: AccountKind;
}

/** The columns of a `Person`, for a query that joins `users`. */
export const PERSON_COLUMNS = 'users.name, users.display_name AS displayName';

/** Moves a row's `PERSON_COLUMNS` into a `user` field. */
export function nestUser<Row extends Person>({
  name,
  displayName,
  ...rest
}: Row): Omit<Row, keyof Person> & { user: Person } {
  return { ...rest, user: { name, displayName } };
}

/** Normalises a name for comparison. It drops the leading apostrophe that a spreadsheet may show. */
export function toNameKey(name: string): string {
  return name.trim().replace(/^'/, '').normalize('NFKC').toLowerCase();
}

export function isAdmin(account: Account | undefined): boolean {
  return account?.role === 'admin';
}

export class Users {
  constructor(private readonly database: Database) {}

  all(): Account[] {
    return this.#select('true ORDER BY name_key');
  }

  byId(id: number): Account | undefined {
    return this.#select('id = :id', { id })[0];
  }

  byName(name: string): Account | undefined {
    return this.#select('name_key = :key', { key: toNameKey(name) })[0];
  }

  listByGroup(group: number): Account[] {
    return this.#select('id IN (SELECT user_id FROM group_members WHERE group_id = :group) ORDER BY name_key', {
      group,
    });
  }

  /** Throws a 400 that names the request's `field` if there is no such account. */
  requireNamed(name: string, field: string): Account {
    const account = this.byName(name);
    if (!account) throw new HttpError(400, msg('{field}: nobody is called "{name}"', { field, name }));
    return account;
  }

  hasAdmin(): boolean {
    return this.database.queryNumber("SELECT EXISTS (SELECT * FROM users WHERE role = 'admin' AND NOT disabled)") === 1;
  }

  add({ name, displayName = name, role }: NewAccount, hash: string | null): Account {
    return this.database.transaction(() => {
      if (this.byName(name)) throw new HttpError(409, msg('the name "{name}" is taken', { name }));
      const id = this.database.insert(
        `INSERT INTO users (name, name_key, display_name, role, password_hash)
         VALUES (:name, :key, :displayName, :role, :hash)`,
        { name, key: toNameKey(name), displayName, role, hash },
      );
      return { id, name, displayName, role, disabled: false };
    });
  }

  save({ id, displayName, role, disabled }: Account): void {
    this.database.transaction(() => {
      this.database.run(
        'UPDATE users SET display_name = :displayName, role = :role, disabled = :disabled WHERE id = :id',
        { id, displayName, role, disabled: Number(disabled) },
      );
      if (!this.hasAdmin()) throw new HttpError(409, 'that would leave no admin');
    });
  }

  getPasswordHash({ id }: Account): string | undefined {
    const sql = 'SELECT password_hash AS hash FROM users WHERE id = :id';
    return this.database.queryOne<{ hash: string | null }>(sql, { id })?.hash ?? undefined;
  }

  setPasswordHash({ id }: Account, hash: string): void {
    this.database.run('UPDATE users SET password_hash = :hash WHERE id = :id', { id, hash });
  }

  getSettings(): Settings {
    return { registration: this.database.queryNumber('SELECT registration FROM settings') === 1 };
  }

  saveSettings({ registration }: Settings): void {
    this.database.run('UPDATE settings SET registration = :open', { open: Number(registration) });
  }

  #select(condition: string, values?: SqlValues): Account[] {
    return this.database
      .queryAll<Account>(`SELECT id, ${PERSON_COLUMNS}, role, disabled FROM users WHERE ${condition}`, values)
      .map((row) => ({ ...row, disabled: Number(row.disabled) === 1 }));
  }
}
