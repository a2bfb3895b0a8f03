import { hostname } from 'node:os';
import { join } from 'node:path';
import { discard } from '../../base/scratch.js';
import type { Language, Standing } from '../api/index.js';
import { BackgroundWork } from '../authoring/background.js';
import { StressSearches } from '../authoring/searches.js';
import { Verifier } from '../authoring/verifier.js';
import { requireFound } from '../base/http-error.js';
import { hasTests } from '../library/served-problem.js';
import { Intake } from '../queue/intake.js';
import { JudgeQueue } from '../queue/queue.js';
import type { SandboxSettings } from '../judging/execute.js';
import { JudgeProcessPool } from '../judging/process-pool.js';
import { watchRevocations } from '../events/revocations.js';
import { EventStreams } from '../events/streams.js';
import { Broadcaster } from '../events/broadcaster.js';
import { ProblemCopies } from '../library/copies.js';
import { ProblemEditor } from '../library/editor.js';
import { ProblemLibrary } from '../library/library.js';
import { Permissions } from '../contests/permissions.js';
import { WorkerRegistry } from '../dispatch/worker-registry.js';
import { RedisDispatcher } from '../dispatch/redis-dispatcher.js';
import { Scoreboards } from '../scoring/scoreboards.js';
import { VirtualBoards } from '../scoring/virtual-boards.js';
import { Clarifications } from '../store/clarifications.js';
import { Contests } from '../store/contests.js';
import type { Database } from '../store/database.js';
import { Groups } from '../store/groups.js';
import { Packages } from '../store/packages.js';
import { ProblemRecords } from '../store/problems.js';
import { Rejudges } from '../store/rejudges.js';
import { Submissions } from '../store/submissions.js';
import { generateToken, Tokens } from '../store/tokens.js';
import { type Account, Users } from '../store/users.js';
import { Verifications } from '../store/verifications.js';
import { VirtualParticipations } from '../store/virtual-participations.js';

export interface ContextOptions {
  readonly data: string;
  readonly jobs: number;
  /** Submissions per minute for each user. 0 means no limit. */
  readonly rateLimit: number;
  /** The languages installed on this machine. */
  readonly languages: readonly Language[];
  readonly redis: string | undefined;
  readonly sandbox: SandboxSettings;
  /** It may be false only if `jobs` is 0. */
  readonly hasSandbox: boolean;
}

/** Creates and holds the stores and services of one running server. Route handlers and views receive it. */
export class ServerContext {
  readonly users: Users;
  readonly tokens: Tokens;
  readonly groups: Groups;
  readonly contests: Contests;
  readonly participations: VirtualParticipations;
  readonly clarifications: Clarifications;
  readonly submissions: Submissions;
  readonly rejudges: Rejudges;
  readonly queue: JudgeQueue;
  readonly intake: Intake;
  readonly processes: JudgeProcessPool;
  readonly problemRecords: ProblemRecords;
  readonly library: ProblemLibrary;
  readonly copies: ProblemCopies;
  readonly editor: ProblemEditor;
  readonly background: BackgroundWork;
  readonly verifier: Verifier;
  readonly searches: StressSearches;
  readonly permissions: Permissions;
  readonly scoreboards: Scoreboards;
  readonly virtualBoards: VirtualBoards;
  readonly broadcaster: Broadcaster;
  readonly packages: Packages;
  /** Undefined unless the server runs with --redis. */
  readonly workerRegistry: WorkerRegistry | undefined;
  readonly streams = new EventStreams((stream) => this.broadcaster.add(stream));
  /** The folder for uploads in progress. */
  readonly uploads: string;
  /** Authorises creating the first admin. It has no effect once an admin exists. */
  readonly setupToken = generateToken();
  readonly #revocations: NodeJS.Timeout;

  constructor(
    readonly database: Database,
    readonly options: ContextOptions,
  ) {
    this.packages = new Packages(database, join(options.data, 'packages'));
    this.users = new Users(database);
    this.tokens = new Tokens(database, this.users);
    this.groups = new Groups(database);
    this.contests = new Contests(database);
    this.participations = new VirtualParticipations(database);
    this.clarifications = new Clarifications(database);
    this.submissions = new Submissions(database);
    this.rejudges = new Rejudges(database, this.submissions);
    this.problemRecords = new ProblemRecords(database);
    this.library = new ProblemLibrary(this.problemRecords, this.packages);
    this.copies = new ProblemCopies(this.library, this.problemRecords, this.packages, options.sandbox);
    this.editor = new ProblemEditor(this.library, this.packages);
    this.queue = new JudgeQueue(database, this.library.unready);
    this.intake = new Intake(database, this.queue, (id) =>
      hasTests(requireFound(this.library.byId(id), 'problem').problem),
    );
    this.processes = new JudgeProcessPool(options.sandbox, options.jobs);
    this.background = new BackgroundWork(this.processes, options.sandbox, () => this.broadcaster.markQueueChanged());
    this.verifier = new Verifier(
      new Verifications(database),
      this.library,
      this.processes,
      this.background,
      options.hasSandbox,
    );
    this.searches = new StressSearches(database, this.library, this.verifier, this.background);
    this.permissions = new Permissions(this.contests, this.library, this.submissions, this.participations);
    this.scoreboards = new Scoreboards(database, this.users);
    this.virtualBoards = new VirtualBoards(database, this.scoreboards);
    this.broadcaster = new Broadcaster(this.contests, this.scoreboards);
    const redisDispatcher =
      options.redis && new RedisDispatcher(options.redis, `${hostname()}:${options.data}`, this.queue);
    this.workerRegistry = redisDispatcher
      ? new WorkerRegistry(this.queue, redisDispatcher, () => this.broadcaster.markQueueChanged())
      : undefined;
    this.uploads = join(options.data, 'uploads');
    discard(this.uploads);
    this.queue.requeueInterrupted();

    this.#revocations = watchRevocations(database, this.streams);
  }

  /** Call this once the library is loaded. */
  startBackgroundWork(): void {
    // Submissions may have waited for the problem.
    this.library.on('changed', (id) => this.queue.notifyAdded(this.queue.listQueuedFor(id)));
    this.verifier.start();
    this.background.start([this.verifier, this.searches]);
  }

  /** The languages installed on the server or on any worker. */
  listLanguages(): Language[] {
    const all = [...this.options.languages, ...(this.workerRegistry?.listLanguages() ?? [])];
    return [...new Map(all.map((language) => [language.id, language])).values()];
  }

  /** The account's progress on each problem, over all its submissions or only those in one contest. */
  getStandings(account: Account | undefined, contest: string | null = null): Map<string, Standing> {
    return this.submissions.getStandings(
      account?.id ?? 0,
      contest,
      this.permissions.listContestsWithHiddenResults(account),
    );
  }

  close(): void {
    clearInterval(this.#revocations);
    this.broadcaster.close();
    this.workerRegistry?.close();
    this.streams.end();
  }
}
