import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import { DAY } from '../base/time.js';
import type { Database } from './database.js';
import type { Account, Users } from './users.js';

export const LIFETIMES = { session: 14 * DAY, reset: 2 * DAY, api: undefined } as const;
export type TokenKind = keyof typeof LIFETIMES;

export function generateToken(): string {
  return randomBytes(32).toString('hex');
}

/** A token has 256 random bits, so a fast hash is enough. */
function hashToken(token: string): string {
  return createHash('sha256').update(token).digest('hex');
}

export function isSameToken(given: string, expected: string): boolean {
  return timingSafeEqual(Buffer.from(hashToken(given)), Buffer.from(hashToken(expected)));
}

/** Sessions, API tokens and reset links. Only their hashes are stored. */
export class Tokens {
  constructor(
    private readonly database: Database,
    private readonly users: Users,
  ) {}

  /** An account may have many sessions, but a new API token or reset token replaces the previous one. */
  issue(account: Account, kind: TokenKind): string {
    const token = generateToken();
    const lifetime = LIFETIMES[kind];
    const now = Date.now();
    this.database.transaction(() => {
      if (kind !== 'session') this.revokeKinds(account, kind);
      this.database.run('DELETE FROM tokens WHERE user_id = :id AND expires_at < :now', { id: account.id, now });
      this.database.run('INSERT INTO tokens VALUES (:hash, :kind, :id, :expiresAt)', {
        hash: hashToken(token),
        kind,
        id: account.id,
        expiresAt: lifetime === undefined ? null : now + lifetime,
      });
    });
    return token;
  }

  findOwner(token: string, kind: TokenKind): Account | undefined {
    const id = this.database.queryNumber(
      'SELECT user_id FROM tokens WHERE hash = :hash AND kind = :kind AND coalesce(expires_at > :now, true)',
      { hash: hashToken(token), kind, now: Date.now() },
    );
    const account = this.users.byId(id);
    return account?.disabled ? undefined : account;
  }

  revoke(token: string): void {
    this.database.run('DELETE FROM tokens WHERE hash = :hash', { hash: hashToken(token) });
  }

  /** Revokes the account's sessions, reset link and API token. */
  revokeAll(account: Account): void {
    this.revokeKinds(account, 'session', 'reset', 'api');
  }

  revokeKinds({ id }: Account, ...kinds: TokenKind[]): void {
    for (const kind of kinds)
      this.database.run('DELETE FROM tokens WHERE user_id = :id AND kind = :kind', { id, kind });
  }
}
