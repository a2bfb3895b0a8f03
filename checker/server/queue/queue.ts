import { EventEmitter } from 'node:events';
import type { Lane, Person, Queue as QueueState, JudgeReport, Rules, Status, Verdict } from '../api/index.js';
import { formatTime } from '../base/time.js';
import {
  type JudgedTest,
  createJudgeErrorOutcome,
  type JudgeRequest,
  type Outcome,
  type Progress,
  type Ticket,
} from '../judging/request.js';
import { sharesPoints } from '../store/contests.js';
import type { Database, SqlValues } from '../store/database.js';
import { PERSON_COLUMNS, nestUser } from '../store/users.js';

/** A judging gets JE after its process or worker has failed this many times. */
const MAX_FAILURES = 4;
const TICKET_IS_CURRENT = "id = :judging AND attempt = :attempt AND state = 'judging'";
const IS_READY = 'problem NOT IN (SELECT value FROM json_each(:unready))';
const WAITING = `judgings CROSS JOIN programs ON programs.id = program_id
  WHERE state = 'queued' AND ${IS_READY}
    AND (:languages = 'null' OR language IN (SELECT value FROM json_each(:languages)))`;

/** The ids of the languages that a machine can judge. Null matches every language. */
export type LanguageFilter = readonly string[] | null;

/** A queued judging and its position. */
export interface QueuedJudging extends Ticket {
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

interface QueueEvents {
  /** These judgings were queued or requeued. */
  added: [judgings: readonly number[]];
  /** A submission arrived, or a judging started, finished or was requeued. */
  statusChanged: [judging: Judging];
  progress: [judging: Judging, from: number, progress: Progress];
  /** `holdUp` has changed. */
  holdUpChanged: [];
}

/**
 * The queue of judgings, stored in the database. A dispatcher calls `claim` to get a ticket and a request, and passes
 * the reports on it to `recordReport`. A report with an outdated ticket is ignored.
 */
export class JudgeQueue extends EventEmitter<QueueEvents> {
  readonly #progress = new Map<number, { total: number; tests: JudgedTest[] }>();
  #holdUp: string | undefined;

  constructor(
    private readonly database: Database,
    /** The problems that can give no verdict now. Their judgings stay queued. */
    private readonly unready: ReadonlySet<string>,
  ) {
    super();
  }

  /** Why local judging is blocked, if it is. */
  get holdUp(): string | undefined {
    return this.#holdUp;
  }

  setHoldUp(reason: string | undefined): void {
    if (reason === this.#holdUp) return;
    this.#holdUp = reason;
    this.emit('holdUpChanged');
  }

  /** The languages of all queued judgings. */
  listWaitingLanguages(): string[] {
    const rows = this.database.queryAll<{ language: string }>(`SELECT DISTINCT language FROM ${WAITING}`, {
      languages: 'null',
      unready: this.#formatUnready(),
    });
    return rows.map(({ language }) => language);
  }

  /** Requeues the judgings that were in progress when the server last stopped. */
  requeueInterrupted(): void {
    this.database.run("UPDATE judgings SET state = 'queued' WHERE state = 'judging'");
  }

  notifyAdded(judgings: readonly number[]): void {
    this.emit('added', judgings);
  }

  /** The judgings that are queued for a problem, whether or not it is ready. */
  listQueuedFor(problem: string): number[] {
    const sql = "SELECT id FROM judgings WHERE state = 'queued' AND problem = :problem";
    return this.database.queryAll<{ id: number }>(sql, { problem }).map(({ id }) => id);
  }

  /** Emits the events for a new submission. */
  notifySubmitted(judging: number): void {
    this.#notifyChanged(judging);
    this.notifyAdded([judging]);
  }

  byId(id: number): Judging | undefined {
    return this.database.queryOne(
      `SELECT judgings.id, lane, state AS status, user_id AS user, problem, submission_id AS submission, language,
         verdict, started_at AS startedAt
       FROM judgings JOIN programs ON programs.id = program_id WHERE judgings.id = :id`,
      { id },
    );
  }

  /** Returns the next judging without claiming it. */
  peek(languageIds: LanguageFilter): Judging | undefined {
    return this.byId(this.listWaiting(languageIds, 1)[0]?.judging ?? 0);
  }

  /** Returns queued judgings in queue order. A negative `limit` means no limit. */
  listWaiting(languageIds: LanguageFilter, limit: number): QueuedJudging[] {
    return this.#selectWaiting('ORDER BY priority, turn, judgings.id LIMIT :limit', languageIds, { limit });
  }

  listWaitingAmong(languageIds: LanguageFilter, judgings: readonly number[]): QueuedJudging[] {
    const among = 'AND judgings.id IN (SELECT value FROM json_each(:ids)) ORDER BY judgings.id';
    return this.#selectWaiting(among, languageIds, { ids: JSON.stringify(judgings) });
  }

  /** True if a rejudge has cancelled the judging, or if it is a shrink and more urgent work is waiting. */
  shouldAbort(ticket: Ticket, languageIds: LanguageFilter): boolean {
    if (!this.isCurrent(ticket)) return true;
    return this.byId(ticket.judging)?.lane === 'shrink' && (this.peek(languageIds)?.lane ?? 'shrink') !== 'shrink';
  }

  /** Starts a new attempt. Returns undefined if the judging is no longer queued. */
  claim(judging: number): [Ticket, JudgeRequest] | undefined {
    const isClaimed = this.database.run(
      `UPDATE judgings SET state = 'judging', attempt = attempt + 1, started_at = :now
       WHERE id = :judging AND state = 'queued' AND ${IS_READY}`,
      { judging, now: Date.now(), unready: this.#formatUnready() },
    );
    const row = this.database.queryOne<Omit<JudgeRequest, 'sharesPoints'> & { attempt: number; rules: Rules | null }>(
      `SELECT attempt, iif(lane IN ('run', 'shrink'), lane, 'verdict') AS kind, problem, language, source, input,
         (SELECT rules FROM submissions JOIN contests ON contests.id = contest WHERE submissions.id = submission_id) AS rules
       FROM judgings JOIN programs ON programs.id = program_id WHERE judgings.id = :judging`,
      { judging },
    );
    if (!isClaimed || !row) return undefined;
    const { attempt, rules, ...request } = row;
    this.#notifyChanged(judging);
    return [
      { judging, attempt },
      { ...request, sharesPoints: request.kind === 'verdict' && sharesPoints(rules) },
    ];
  }

  /** Whether the ticket is the latest attempt of a judging that is still in progress. */
  isCurrent(ticket: Ticket): boolean {
    return this.database.queryNumber(`SELECT count(*) FROM judgings WHERE ${TICKET_IS_CURRENT}`, { ...ticket }) > 0;
  }

  #recordProgress(ticket: Ticket, progress: Progress): void {
    const judging = this.isCurrent(ticket) && this.byId(ticket.judging);
    if (!judging) return;
    const tests = this.#progress.get(judging.id)?.tests ?? [];
    const from = tests.length;
    for (const test of progress.tests) tests.push(test);
    this.#progress.set(judging.id, { total: progress.total, tests });
    this.emit('progress', judging, from, progress);
  }

  getProgress(judging: number): Progress | undefined {
    return this.#progress.get(judging);
  }

  #finish(ticket: Ticket, outcome: Outcome): void {
    const getPeak = (key: 'cpuMs' | 'memoryKb'): number | null =>
      outcome.tests.reduce<number | null>((peak, test) => Math.max(peak ?? 0, Math.round(test[key])), null);
    const { verdict, score, maxScore = null, groups = [] } = outcome;
    this.#endAttempt(ticket, () => {
      this.database.run(
        `UPDATE judgings SET state = 'done', finished_at = :now, verdict = :verdict, score = :score,
           max_score = :maxScore, cpu_ms = :cpuMs, memory_kb = :memoryKb, groups = :groups, outcome = :outcome
         WHERE ${TICKET_IS_CURRENT}`,
        {
          ...ticket,
          now: Date.now(),
          verdict,
          score,
          maxScore,
          cpuMs: getPeak('cpuMs'),
          memoryKb: getPeak('memoryKb'),
          groups: JSON.stringify(groups),
          outcome: JSON.stringify(outcome),
        },
      );
      this.database.run(
        `UPDATE submissions SET counted_id = latest_id
         WHERE id = (SELECT submission_id FROM judgings WHERE id = :judging) AND latest_id = :judging`,
        { judging: ticket.judging },
      );
    });
  }

  /** Records progress, or the end of an attempt. */
  recordReport(ticket: Ticket, report: JudgeReport): void {
    if (report.type === 'progress') this.#recordProgress(ticket, report.progress);
    else if (report.type === 'finish') this.#finishOrRetry(ticket, report.outcome);
    else if (report.type === 'fail') this.#fail(ticket, report.reason);
    else this.#requeue(ticket, 0);
  }

  #countFailures(ticket: Ticket): number {
    return this.database.queryNumber(`SELECT failures FROM judgings WHERE ${TICKET_IS_CURRENT}`, { ...ticket });
  }

  /**
   * A first JE is retried, because a check or a compiler may have been killed from outside, as when a service stops.
   */
  #finishOrRetry(ticket: Ticket, outcome: Outcome): void {
    const shouldRetry = outcome.verdict === 'JE' && outcome.ownInput !== 'invalid' && this.#countFailures(ticket) === 0;
    if (shouldRetry) this.#requeue(ticket, 1);
    else this.#finish(ticket, outcome);
  }

  /** The judging process crashed or threw. Requeues the judging, or gives JE after too many failures. */
  #fail(ticket: Ticket, reason: string): void {
    const failures = 1 + this.#countFailures(ticket);
    if (failures >= MAX_FAILURES)
      this.#finish(ticket, createJudgeErrorOutcome(`judging failed ${failures} times: ${reason}`));
    else this.#requeue(ticket, 1);
  }

  getState(): Pick<QueueState, 'waiting' | 'judging'> {
    const waiting = { contest: 0, run: 0, practice: 0, rejudge: 0, shrink: 0 };
    const counts = "SELECT lane, count(*) AS count FROM judgings WHERE state = 'queued' GROUP BY lane";
    for (const { lane, count } of this.database.queryAll<{ lane: Lane; count: number }>(counts)) waiting[lane] = count;
    const running = this.database.queryAll<
      Pick<Judging, 'lane' | 'submission' | 'problem'> & Person & { startedAt: number }
    >(
      `SELECT lane, submission_id AS submission, problem, ${PERSON_COLUMNS}, started_at AS startedAt
       FROM judgings JOIN users ON users.id = user_id WHERE state = 'judging' ORDER BY started_at`,
    );
    return { waiting, judging: running.map((row) => ({ ...nestUser(row), startedAt: formatTime(row.startedAt) })) };
  }

  #selectWaiting(rest: string, languageIds: LanguageFilter, values: SqlValues): QueuedJudging[] {
    const sql = `SELECT judgings.id AS judging, attempt, priority, turn FROM ${WAITING} ${rest}`;
    return this.database.queryAll(sql, {
      ...values,
      languages: JSON.stringify(languageIds),
      unready: this.#formatUnready(),
    });
  }

  #formatUnready(): string {
    return JSON.stringify([...this.unready]);
  }

  #requeue(ticket: Ticket, failures: number): void {
    const sql = `UPDATE judgings SET state = 'queued', failures = failures + :failures WHERE ${TICKET_IS_CURRENT}`;
    if (this.#endAttempt(ticket, () => this.database.run(sql, { ...ticket, failures })))
      this.notifyAdded([ticket.judging]);
  }

  #endAttempt(ticket: Ticket, write: () => unknown): boolean {
    const isCurrent = this.isCurrent(ticket);
    if (isCurrent) {
      this.database.transaction(write);
      this.#notifyChanged(ticket.judging);
    } else if (this.byId(ticket.judging)?.status !== 'judging') this.#progress.delete(ticket.judging);
    return isCurrent;
  }

  #notifyChanged(id: number): void {
    this.#progress.delete(id);
    const judging = this.byId(id);
    if (judging) this.emit('statusChanged', judging);
  }
}
