import { EventEmitter } from 'node:events';
import type { Lane, Person, Queue as QueueState, Report, Status, Verdict } from '../api/index.js';
import type { Database, Values } from '../store/database.js';
import { PERSON, withUser } from '../store/users.js';
import { isoOf } from '../time.js';
import { type JudgedTest, judgeErrorOf, type Order, type Outcome, type Progress, type Ticket } from './order.js';

/** A judging whose judge has failed this often is not tried again. */
const MOST_FAILURES = 4;
const HELD = "id = :judging AND attempt = :attempt AND state = 'judging'";
const WAITING = `judgings CROSS JOIN programs ON programs.id = program_id
  WHERE state = 'queued' AND (:languages = 'null' OR language IN (SELECT value FROM json_each(:languages)))`;

/** The ids of the languages that one who judges has. Null is all. */
export type Skills = readonly string[] | null;

/** A judging's place in the queue. */
export interface Waiting extends Ticket {
  readonly priority: number;
  readonly turn: number;
}

export interface Judging {
  readonly id: number;
  readonly lane: Lane;
  readonly status: Status;
  readonly user: number;
  readonly problem: string;
  readonly submission: number | null;
  readonly language: string;
  readonly verdict: Verdict | null;
  readonly startedAt: number | null;
}

interface Events {
  /** These judgings have come to wait. */
  added: [judgings: readonly number[]];
  /** A submission came, or a judging began or ended. */
  moved: [judging: Judging];
  progress: [judging: Judging, from: number, progress: Progress];
  /** `holdUp` has changed. */
  heldUp: [];
}

/**
 * The work that waits, as those who judge see it: `claim` a judging, and have the queue `take` the
 * reports on it. With a ticket that is out of date, a report does nothing.
 */
export class Queue extends EventEmitter<Events> {
  readonly #progress = new Map<number, { total: number; tests: JudgedTest[] }>();
  #holdUp: string | undefined;

  constructor(private readonly database: Database) {
    super();
  }

  /** Why the server's own judging waits. */
  get holdUp(): string | undefined {
    return this.#holdUp;
  }

  setHoldUp(reason: string | undefined): void {
    if (reason === this.#holdUp) return;
    this.#holdUp = reason;
    this.emit('heldUp');
  }

  /** The languages of all that waits. */
  waitingLanguages(): string[] {
    const rows = this.database.all<{ language: string }>(`SELECT DISTINCT language FROM ${WAITING}`, {
      languages: 'null',
    });
    return rows.map(({ language }) => language);
  }

  /** Whatever was being judged when the last server ended waits again. */
  recover(): void {
    this.database.change("UPDATE judgings SET state = 'queued' WHERE state = 'judging'");
  }

  added(judgings: readonly number[]): void {
    this.emit('added', judgings);
  }

  /** A new submission has come to wait. */
  arrived(judging: number): void {
    this.#moved(judging);
    this.added([judging]);
  }

  byId(id: number): Judging | undefined {
    return this.database.one(
      `SELECT judgings.id, lane, state AS status, user_id AS user, problem, submission_id AS submission, language,
         verdict, started_at AS startedAt
       FROM judgings JOIN programs ON programs.id = program_id WHERE judgings.id = :id`,
      { id },
    );
  }

  /** The judging whose turn it is. */
  next(skills: Skills): Judging | undefined {
    return this.byId(this.waiting(skills, 1)[0]?.judging ?? 0);
  }

  /** In their order. A negative `limit` is none. */
  waiting(skills: Skills, limit: number): Waiting[] {
    return this.#waiting('ORDER BY priority, turn, judgings.id LIMIT :limit', skills, { limit });
  }

  waitingAmong(skills: Skills, judgings: readonly number[]): Waiting[] {
    const among = 'AND judgings.id IN (SELECT value FROM json_each(:ids)) ORDER BY judgings.id';
    return this.#waiting(among, skills, { ids: JSON.stringify(judgings) });
  }

  /** Whether work should be given up: a rejudge has replaced it, or it is shrinking and a verdict waits. */
  isUnwanted(ticket: Ticket, skills: Skills): boolean {
    if (!this.holds(ticket)) return true;
    return this.byId(ticket.judging)?.lane === 'shrink' && (this.next(skills)?.lane ?? 'shrink') !== 'shrink';
  }

  /** Begins a new attempt at a judging that waits. */
  claim(judging: number): [Ticket, Order] | undefined {
    const isClaimed = this.database.change(
      `UPDATE judgings SET state = 'judging', attempt = attempt + 1, started_at = :now
       WHERE id = :judging AND state = 'queued'`,
      { judging, now: Date.now() },
    );
    const row = this.database.one<Order & Pick<Ticket, 'attempt'>>(
      `SELECT attempt, iif(lane IN ('run', 'shrink'), lane, 'verdict') AS kind, problem, language, source, input
       FROM judgings JOIN programs ON programs.id = program_id WHERE judgings.id = :judging`,
      { judging },
    );
    if (!isClaimed || !row) return undefined;
    const { attempt, ...order } = row;
    this.#moved(judging);
    return [{ judging, attempt }, order];
  }

  /** Whether the ticket's result is still wanted. */
  holds(ticket: Ticket): boolean {
    return this.database.number(`SELECT count(*) FROM judgings WHERE ${HELD}`, { ...ticket }) > 0;
  }

  #report(ticket: Ticket, progress: Progress): void {
    const judging = this.holds(ticket) && this.byId(ticket.judging);
    if (!judging) return;
    const tests = this.#progress.get(judging.id)?.tests ?? [];
    const from = tests.length;
    for (const test of progress.tests) tests.push(test);
    this.#progress.set(judging.id, { total: progress.total, tests });
    this.emit('progress', judging, from, progress);
  }

  progressOf(judging: number): Progress | undefined {
    return this.#progress.get(judging);
  }

  #finish(ticket: Ticket, outcome: Outcome): void {
    const most = (key: 'cpuMs' | 'memoryKb'): number | null =>
      outcome.tests.reduce<number | null>((peak, test) => Math.max(peak ?? 0, Math.round(test[key])), null);
    const { verdict, score, maxScore = null, groups = [] } = outcome;
    this.#settle(ticket, () => {
      this.database.change(
        `UPDATE judgings SET state = 'done', finished_at = :now, verdict = :verdict, score = :score,
           max_score = :maxScore, cpu_ms = :cpuMs, memory_kb = :memoryKb, groups = :groups, outcome = :outcome
         WHERE ${HELD}`,
        {
          ...{ ...ticket, now: Date.now(), verdict, score, maxScore, cpuMs: most('cpuMs'), memoryKb: most('memoryKb') },
          ...{ groups: JSON.stringify(groups), outcome: JSON.stringify(outcome) },
        },
      );
      this.database.change(
        `UPDATE submissions SET counted_id = latest_id
         WHERE id = (SELECT submission_id FROM judgings WHERE id = :judging) AND latest_id = :judging`,
        { judging: ticket.judging },
      );
    });
  }

  /** Records what one who judges has to say. */
  take(ticket: Ticket, report: Report): void {
    if (report.type === 'progress') this.#report(ticket, report.progress);
    else if (report.type === 'finish') this.#finishOrRetry(ticket, report.outcome);
    else if (report.type === 'fail') this.#fail(ticket, report.reason);
    else this.#putBack(ticket, 0);
  }

  #failuresOf(ticket: Ticket): number {
    return this.database.number(`SELECT failures FROM judgings WHERE ${HELD}`, { ...ticket });
  }

  /** A JE is believed only the second time, since a check or a compiler may have been killed, as when a service stops. */
  #finishOrRetry(ticket: Ticket, outcome: Outcome): void {
    const isDoubted = outcome.verdict === 'JE' && outcome.ownInput !== 'invalid' && this.#failuresOf(ticket) === 0;
    if (isDoubted) this.#putBack(ticket, 1);
    else this.#finish(ticket, outcome);
  }

  /** The judge died or threw. The judging waits again, or in the end is JE. */
  #fail(ticket: Ticket, reason: string): void {
    const failures = 1 + this.#failuresOf(ticket);
    if (failures >= MOST_FAILURES) this.#finish(ticket, judgeErrorOf(`judging failed ${failures} times: ${reason}`));
    else this.#putBack(ticket, 1);
  }

  state(): Pick<QueueState, 'waiting' | 'judging'> {
    const waiting = { contest: 0, run: 0, practice: 0, rejudge: 0, shrink: 0 };
    const counts = "SELECT lane, count(*) AS count FROM judgings WHERE state = 'queued' GROUP BY lane";
    for (const { lane, count } of this.database.all<{ lane: Lane; count: number }>(counts)) waiting[lane] = count;
    const begun = this.database.all<Pick<Judging, 'lane' | 'submission' | 'problem'> & Person & { startedAt: number }>(
      `SELECT lane, submission_id AS submission, problem, ${PERSON}, started_at AS startedAt
       FROM judgings JOIN users ON users.id = user_id WHERE state = 'judging' ORDER BY started_at`,
    );
    return { waiting, judging: begun.map((row) => ({ ...withUser(row), startedAt: isoOf(row.startedAt) })) };
  }

  #waiting(rest: string, skills: Skills, values: Values): Waiting[] {
    const sql = `SELECT judgings.id AS judging, attempt, priority, turn FROM ${WAITING} ${rest}`;
    return this.database.all(sql, { ...values, languages: JSON.stringify(skills) });
  }

  #putBack(ticket: Ticket, failures: number): void {
    const sql = `UPDATE judgings SET state = 'queued', failures = failures + :failures WHERE ${HELD}`;
    if (this.#settle(ticket, () => this.database.change(sql, { ...ticket, failures }))) this.added([ticket.judging]);
  }

  #settle(ticket: Ticket, write: () => unknown): boolean {
    const isHeld = this.holds(ticket);
    if (isHeld) {
      this.database.transaction(write);
      this.#moved(ticket.judging);
    } else if (this.byId(ticket.judging)?.status !== 'judging') this.#progress.delete(ticket.judging);
    return isHeld;
  }

  #moved(id: number): void {
    this.#progress.delete(id);
    const judging = this.byId(id);
    if (judging) this.emit('moved', judging);
  }
}
