/** Adds work to the queue: submissions, runs, rejudges and shrinks. */
import { msg } from '../../i18n/message.js';
import type { Lane, RejudgeScope } from '../api/index.js';
import { LIMITS } from '../api/limits.js';
import { HttpError } from '../base/http-error.js';
import type { Database } from '../store/database.js';
import type { JudgeQueue } from './queue.js';

/** Lower values are judged first. A run gets the priority that a submission to its problem would have. */
export const PRIORITY = { contest: 0, practice: 1, rejudge: 2, shrink: 3 } as const;

const MAX_STORED_RUNS = 10;
const EMPTY_SCOPE = { submission: null, problem: null, contest: null };
/** Its contest ended before a different problem took the id, so new verdicts would spoil its results. */
const IS_OF_EARLIER_PROBLEM = `EXISTS (SELECT * FROM contests, problems
  WHERE contests.id = submissions.contest AND problems.id = submissions.problem AND ends_at <= served_since)`;
const IN_SCOPE = `(:submission IS NULL OR submissions.id = :submission)
  AND (:problem IS NULL OR submissions.problem = :problem) AND (:contest IS NULL OR contest = :contest)
  AND (coalesce(:submission, :contest) IS NOT NULL OR NOT ${IS_OF_EARLIER_PROBLEM})`;

export interface Program {
  readonly user: number;
  readonly problem: string;
  readonly language: string;
  readonly source: string;
}

export interface SubmitOptions {
  readonly contest: string | null;
  readonly now: number;
  /** True if its author is a contestant, so that it can count on a scoreboard. */
  readonly isRanked: boolean;
  /** It is part of a virtual participation, and is judged with the priority of practice. */
  readonly isVirtual: boolean;
  readonly idempotencyKey: string | null;
}

interface NewJudging extends Pick<Program, 'user' | 'problem'> {
  readonly programId: number;
  readonly submission: number | null;
  readonly earlier: number | null;
}

export class Intake {
  constructor(
    private readonly database: Database,
    private readonly queue: JudgeQueue,
    private readonly hasTests: (problem: string) => boolean,
  ) {}

  /** Returns the submission's id, once it is on disk. */
  submit(program: Program, { contest, now, isRanked, isVirtual, idempotencyKey }: SubmitOptions): number {
    const { user, problem } = program;
    this.#requireTests(problem);
    const lane = contest === null || isVirtual ? 'practice' : 'contest';
    const [submission, judging] = this.database.transaction(() => {
      const programId = this.#insertProgram(program, null);
      const id = this.database.insert(
        `INSERT INTO submissions (user_id, problem, contest, program_id, submitted_at, ranked, is_virtual, idempotency_key)
         VALUES (:user, :problem, :contest, :programId, :now, :ranked, :isVirtual, :idempotencyKey)`,
        {
          user,
          problem,
          contest,
          programId,
          now,
          ranked: Number(isRanked && !isVirtual),
          isVirtual: Number(isVirtual),
          idempotencyKey,
        },
      );
      const latest = this.#enqueue(lane, PRIORITY[lane], { user, problem, programId, submission: id, earlier: null });
      this.database.run('UPDATE submissions SET latest_id = :latest WHERE id = :id', { id, latest });
      return [id, latest];
    });
    this.queue.notifySubmitted(judging);
    return submission;
  }

  /** Returns the run's id, which is also the id of its judging. */
  enqueueRun(program: Program, input: string | null, priority: number): number {
    const { user, problem } = program;
    this.#requireTests(problem);
    const runs = "judgings WHERE lane = 'run' AND user_id = :user";
    if (this.database.queryNumber(`SELECT count(*) FROM ${runs} AND state <> 'done'`, { user }) >= LIMITS.waitingRuns)
      throw new HttpError(429, msg('{count} runs of yours are waiting already', { count: LIMITS.waitingRuns }));
    const judging = this.database.transaction(() => {
      const old = `${runs} AND state = 'done' ORDER BY id DESC LIMIT -1 OFFSET ${MAX_STORED_RUNS}`;
      this.database.run(`DELETE FROM programs WHERE id IN (SELECT program_id FROM ${old})`, { user });
      this.database.run(`DELETE FROM judgings WHERE id IN (SELECT id FROM ${old})`, { user });
      const programId = this.#insertProgram(program, input);
      return this.#enqueue('run', priority, { user, problem, programId, submission: null, earlier: null });
    });
    this.queue.notifyAdded([judging]);
    return judging;
  }

  /** Queues a search for a counterexample to a finished judging, unless the problem's right solution is wrong. */
  enqueueShrink(earlier: number): void {
    const judging = this.database.queryOne<NewJudging>(
      `SELECT user_id AS user, problem, program_id AS programId, submission_id AS submission, id AS earlier
       FROM judgings WHERE id = :earlier AND problem NOT IN (SELECT problem FROM verifications WHERE solution_fails)`,
      { earlier },
    );
    if (judging) this.queue.notifyAdded([this.#enqueue('shrink', PRIORITY.shrink, judging)]);
  }

  /** Drops a problem's counterexamples. Each is searched for again when its submission's owner opens it. */
  discardShrinks(problem: string): void {
    this.database.run("DELETE FROM judgings WHERE lane = 'shrink' AND problem = :problem", { problem });
  }

  listProblemsIn(scope: RejudgeScope): string[] {
    const sql = `SELECT DISTINCT problem FROM submissions WHERE ${IN_SCOPE}`;
    return this.database.queryAll<{ problem: string }>(sql, { ...EMPTY_SCOPE, ...scope }).map(({ problem }) => problem);
  }

  listLanguagesIn(scope: RejudgeScope): string[] {
    const sql = `SELECT DISTINCT language FROM submissions JOIN programs ON programs.id = program_id WHERE ${IN_SCOPE}`;
    return this.database
      .queryAll<{ language: string }>(sql, { ...EMPTY_SCOPE, ...scope })
      .map(({ language }) => language);
  }

  /** Returns the rejudge's id. Unfinished judgings of these submissions are cancelled. */
  rejudge(scope: RejudgeScope, user: number): number {
    const values = { ...EMPTY_SCOPE, ...scope };
    const id = this.database.transaction(() => {
      const rejudge = this.database.insert(
        'INSERT INTO rejudges (scope, user_id, created_at) VALUES (:scope, :user, :now)',
        { scope: JSON.stringify(scope), user, now: Date.now() },
      );
      this.database.run(
        `UPDATE judgings SET state = 'cancelled'
         WHERE state IN ('queued', 'judging') AND submission_id IN (SELECT id FROM submissions WHERE ${IN_SCOPE})`,
        values,
      );
      // A submission that has no verdict yet keeps its place in the queue.
      const count = this.database.run(
        `INSERT INTO judgings (lane, priority, turn, user_id, problem, program_id, submission_id, rejudge_id, earlier_id)
         SELECT iif(counted_id, 'rejudge', lane), iif(counted_id, ${PRIORITY.rejudge}, priority), iif(counted_id, 0, turn),
           judgings.user_id, judgings.problem, judgings.program_id, submissions.id, :rejudge, counted_id
         FROM submissions JOIN judgings ON judgings.id = latest_id WHERE ${IN_SCOPE} ORDER BY submissions.id`,
        { ...values, rejudge },
      );
      if (count === 0) throw new HttpError(404, 'there is no such submission to rejudge');
      this.database.run(
        `UPDATE submissions SET latest_id = judgings.id FROM judgings
         WHERE rejudge_id = :rejudge AND submission_id = submissions.id`,
        { rejudge },
      );
      return rejudge;
    });
    const added = this.database.queryAll<{ id: number }>('SELECT id FROM judgings WHERE rejudge_id = :id', { id });
    this.queue.notifyAdded(added.map((judging) => judging.id));
    return id;
  }

  #requireTests(problem: string): void {
    if (!this.hasTests(problem)) throw new HttpError(409, 'the problem has no tests yet, so nothing can be judged');
  }

  #insertProgram({ language, source }: Program, input: string | null): number {
    const sql = 'INSERT INTO programs (language, source, input) VALUES (:language, :source, :input)';
    return this.database.insert(sql, { language, source, input });
  }

  /**
   * Schedules users round-robin. A new judging gets the turn after its user's last queued one, or else the turn after
   * the current one. A user who floods the queue therefore delays only their own submissions.
   */
  #enqueue(lane: Lane, priority: number, judging: NewJudging): number {
    const waiting = "judgings WHERE state = 'queued' AND priority = :priority";
    return this.database.insert(
      `INSERT INTO judgings (lane, priority, turn, user_id, problem, program_id, submission_id, earlier_id)
       VALUES (:lane, :priority,
         1 + coalesce((SELECT max(turn) FROM ${waiting} AND user_id = :user), (SELECT min(turn) FROM ${waiting}), 0),
         :user, :problem, :programId, :submission, :earlier)`,
      { lane, priority, ...judging },
    );
  }
}
