import type { Contest } from './contests.js';
import type { Database } from './database.js';

/** When each user began their virtual participation in each contest. They are cached, like the contests. */
export class VirtualParticipations {
  readonly #starts = new Map<string, Map<number, number>>();

  constructor(private readonly database: Database) {
    const sql = 'SELECT contest, user_id AS user, started_at AS start FROM virtual_participations';
    for (const { contest, user, start } of database.queryAll<{ contest: string; user: number; start: number }>(sql))
      this.#remember(contest, user, start);
  }

  /** The contest on the user's own clock, with them as its only entrant. Undefined if they have not begun it. */
  find(contest: Contest, user: number | undefined): Contest | undefined {
    const start = this.#starts.get(contest.id)?.get(user ?? 0);
    // The contest may have been extended or postponed since.
    if (start === undefined || user === undefined || start < contest.end) return undefined;
    const shift = start - contest.start;
    const freeze = contest.freeze === null ? null : contest.freeze + shift;
    return { ...contest, start, end: contest.end + shift, freeze, unfrozen: false, entrants: new Set([user]) };
  }

  start({ id: contest }: Contest, user: number): void {
    const start = Date.now();
    this.database.run('INSERT OR REPLACE INTO virtual_participations VALUES (:contest, :user, :start)', {
      contest,
      user,
      start,
    });
    this.#remember(contest, user, start);
  }

  /** Call this when a contest is removed, since another may take its id. */
  forget(contest: string): void {
    this.#starts.delete(contest);
  }

  #remember(contest: string, user: number, start: number): void {
    this.#starts.set(contest, (this.#starts.get(contest) ?? new Map<number, number>()).set(user, start));
  }
}
