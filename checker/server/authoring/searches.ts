import { digest } from '../../cache/cache.js';
import { type Message, msg } from '../../i18n/message.js';
import { hasReference } from '../../stress/answers.js';
import type { Person } from '../api/index.js';
import { hideServerPaths } from '../base/server-paths.js';
import type { ProblemLibrary } from '../library/library.js';
import { awaitsTimeLimit, hasTests, type ServedProblem } from '../library/served-problem.js';
import type { Database } from '../store/database.js';
import { nestUser, PERSON_COLUMNS } from '../store/users.js';
import type { BackgroundJob, BackgroundWork, JobSource } from './background.js';
import type { Failure, SearchRequest, SearchResult } from './search-task.js';
import type { Verifier } from './verifier.js';

interface StoredResult {
  /** What `getAnswersVersion` gave when it was searched. */
  readonly version: string;
  readonly obstacle?: Message | undefined;
  readonly failure?: Failure & {
    /** The name that its input has as a test. */
    readonly test: string;
    readonly inputBytes: number;
    readonly isAnswered: boolean;
  };
}

/** The search of one submission. */
export interface Search {
  readonly submission: number;
  readonly user: Person;
  readonly problem: string;
  /** Undefined while it waits. */
  readonly result: StoredResult | undefined;
}

/** Changes when a counterexample might no longer be one. Adding tests does not change it. */
export function getAnswersVersion({ hash, layer, problem: { limits } }: ServedProblem): string {
  const { tolerance, check, solution } = layer?.edits ?? {};
  return digest(hash, limits.timeSeconds, limits.memoryMib, tolerance, check, solution);
}

/** Searches a contest's accepted submissions for inputs that they fail, and keeps what it finds. */
export class StressSearches implements JobSource {
  constructor(
    private readonly database: Database,
    private readonly library: ProblemLibrary,
    private readonly verifier: Verifier,
    private readonly background: BackgroundWork,
  ) {}

  /** Forgets the contest's earlier search. */
  start(contest: string, submissions: readonly number[], seconds: number): void {
    this.database.transaction(() => {
      this.database.run('DELETE FROM stress_searches WHERE contest = :contest', { contest });
      this.database.run(
        `INSERT INTO stress_searches (submission_id, contest, seconds)
         SELECT value, :contest, :seconds FROM json_each(:submissions)`,
        { contest, seconds, submissions: JSON.stringify(submissions) },
      );
    });
    this.background.reconsider();
  }

  /** Keeps what has been found. */
  stop(contest: string): void {
    this.database.run('DELETE FROM stress_searches WHERE contest = :contest AND result IS NULL', { contest });
    this.background.reconsider();
  }

  list(contest: string): Search[] {
    const rows = this.database.queryAll<Omit<Search, 'user' | 'result'> & Person & { result: string | null }>(
      `SELECT submission_id AS submission, ${PERSON_COLUMNS}, problem, result
       FROM stress_searches JOIN submissions ON submissions.id = submission_id JOIN users ON users.id = user_id
       WHERE stress_searches.contest = :contest ORDER BY submission_id`,
      { contest },
    );
    return rows.map((row) => ({
      ...nestUser(row),
      result: row.result === null ? undefined : (JSON.parse(row.result) as StoredResult),
    }));
  }

  /** A failure's input or answer, or only its start. */
  readText(submission: number, part: 'input' | 'answer', maxBytes = 2 ** 30): Buffer {
    const sql = `SELECT substr(${part}, 1, :maxBytes) AS bytes FROM stress_searches WHERE submission_id = :submission`;
    const bytes = this.database.queryOne<{ bytes: ArrayBuffer | null }>(sql, { submission, maxBytes })?.bytes;
    return bytes ? Buffer.from(bytes) : Buffer.alloc(0);
  }

  findNextJob(): BackgroundJob | undefined {
    const row = this.database.queryOne<Omit<SearchRequest, 'location'> & { id: number; problem: string }>(
      `SELECT submission_id AS id, problem, language, source, seconds
       FROM stress_searches JOIN submissions ON submissions.id = submission_id JOIN programs ON programs.id = program_id
       WHERE result IS NULL ORDER BY submission_id LIMIT 1`,
    );
    if (!row) return undefined;
    const { id, problem, ...request } = row;
    const served = this.library.byId(problem);
    const version = served ? getAnswersVersion(served) : '';
    const obstacle = this.#findObstacle(served);
    return {
      key: [id, version, request.seconds].join(),
      run: async (process, signal) => {
        if (obstacle) {
          this.#save(id, { version, obstacle });
          return;
        }
        const location = this.library.getLocation(problem);
        const result = await process.run('searchSubmission', { ...request, location }, { signal });
        if (!signal.aborted) this.#saveResult(id, version, result);
      },
      fail: (reason) => this.#save(id, { version, obstacle: hideServerPaths(reason) }),
    };
  }

  #findObstacle(served: ServedProblem | undefined): Message | undefined {
    if (!served || !hasTests(served.problem) || awaitsTimeLimit(served.problem))
      return msg('The problem can judge nothing now.');
    if (served.problem.io.kind === 'interactive') return msg('An interactive problem is not searched.');
    if (!hasReference(served.problem)) return msg('The problem has no right solution to compare with. Give it one.');
    return this.verifier.hasWrongSolution(served.id) ? msg('Its right solution fails its own tests.') : undefined;
  }

  #saveResult(id: number, version: string, { failure, input = '', answer, obstacle }: SearchResult): void {
    const test = `added/${digest(input).slice(0, 8)}`;
    const found = failure && {
      ...failure,
      test,
      inputBytes: Buffer.byteLength(input),
      isAnswered: answer !== undefined,
    };
    this.#save(id, { version, obstacle, failure: found }, input, answer);
  }

  #save(id: number, result: StoredResult, input = '', answer = ''): void {
    this.database.run(
      'UPDATE stress_searches SET result = :result, input = :input, answer = :answer WHERE submission_id = :id',
      { id, result: JSON.stringify(result), input: Buffer.from(input), answer: Buffer.from(answer) },
    );
  }
}
