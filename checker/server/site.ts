import { hostname } from 'node:os';
import { join } from 'node:path';
import { discard } from '../base/scratch.js';
import type { Language } from './api/index.js';
import { Intake } from './judging/intake.js';
import { Queue } from './judging/queue.js';
import type { Confinement } from './judging/work.js';
import { followQueue } from './live/follow-queue.js';
import { watchRevocations } from './live/revocations.js';
import { Streams } from './live/streams.js';
import { Ticker } from './live/ticker.js';
import { Library } from './library/library.js';
import { Permissions } from './library/permissions.js';
import { Crew } from './remote/crew.js';
import { Feeder } from './remote/feeder.js';
import { Scoreboards } from './scoring/scoreboards.js';
import { Clarifications } from './store/clarifications.js';
import { Contests } from './store/contests.js';
import type { Database } from './store/database.js';
import { Packages } from './store/packages.js';
import { ProblemRecords } from './store/problems.js';
import { Rejudges } from './store/rejudges.js';
import { Submissions } from './store/submissions.js';
import { newToken, Tokens } from './store/tokens.js';
import { Users } from './store/users.js';

export interface SiteOptions {
  readonly data: string;
  readonly jobs: number;
  /** Submissions a minute for each user. 0 is no limit. */
  readonly rateLimit: number;
  /** Those that are installed here. */
  readonly languages: readonly Language[];
  readonly redis: string | undefined;
  readonly confinement: Confinement;
}

/** All that one running server has, which its routes work with. */
export class Site {
  readonly users: Users;
  readonly tokens: Tokens;
  readonly contests: Contests;
  readonly clarifications: Clarifications;
  readonly submissions: Submissions;
  readonly rejudges: Rejudges;
  readonly queue: Queue;
  readonly intake: Intake;
  readonly library: Library;
  readonly permissions: Permissions;
  readonly scoreboards: Scoreboards;
  readonly ticker: Ticker;
  readonly packages: Packages;
  /** Only with Redis. */
  readonly crew: Crew | undefined;
  readonly streams = new Streams((stream) => this.ticker.add(stream));
  /** The folder of uploads that are under way. */
  readonly uploads: string;
  /** It makes the first admin, and nothing once there is one. */
  readonly setupToken = newToken();
  readonly #revocations: NodeJS.Timeout;

  constructor(
    readonly database: Database,
    readonly options: SiteOptions,
  ) {
    this.packages = new Packages(database, join(options.data, 'packages'));
    this.users = new Users(database);
    this.tokens = new Tokens(database, this.users);
    this.contests = new Contests(database);
    this.clarifications = new Clarifications(database);
    this.submissions = new Submissions(database);
    this.rejudges = new Rejudges(database, this.submissions);
    this.queue = new Queue(database);
    this.intake = new Intake(database, this.queue);
    this.library = new Library(new ProblemRecords(database), this.packages, options.confinement);
    this.permissions = new Permissions(this.contests, this.library, this.submissions);
    this.scoreboards = new Scoreboards(database, this.users);
    this.ticker = new Ticker(this);
    const feeder = options.redis && new Feeder(options.redis, `${hostname()}:${options.data}`, this.queue);
    this.crew = feeder ? new Crew(this.queue, feeder, () => this.ticker.queueMoved()) : undefined;
    this.uploads = join(options.data, 'uploads');
    discard(this.uploads);
    this.queue.recover();
    followQueue(this);
    this.#revocations = watchRevocations(database, this.streams);
  }

  /** Those that the server or a worker has. */
  languages(): Language[] {
    const all = [...this.options.languages, ...(this.crew?.languages() ?? [])];
    return [...new Map(all.map((language) => [language.id, language])).values()];
  }

  close(): void {
    clearInterval(this.#revocations);
    this.ticker.close();
    this.crew?.close();
    this.streams.end();
  }
}
