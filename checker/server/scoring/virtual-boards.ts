import { MINUTE } from '../base/time.js';
import { type Contest, getPhase } from '../store/contests.js';
import type { Database } from '../store/database.js';
import type { Account } from '../store/users.js';
import { loadAttempts } from './attempts.js';
import { Board } from './board.js';
import { getHiddenFrom, type Scoreboards } from './scoreboards.js';
import { type Attempt, computeTally } from './tally.js';

/** The key of the participant's row, since they may also have a real one. */
export const VIRTUAL_ROW = -1;

interface Replay {
  /** The state of the real board when the attempts were read. */
  readonly version: number;
  readonly attempts: ReadonlyMap<number, readonly Attempt[]>;
  /** The real entrants at one time, for each participant. It is rebuilt once a minute. */
  readonly boards: Map<number, { readonly until: number; readonly board: Board }>;
}

/** The first to solve is the one with the lowest id, so ids must follow the contest's clock. */
function moveOntoClock(attempts: readonly Attempt[], shift = 0): Attempt[] {
  return attempts.map((attempt) => ({
    ...attempt,
    id: attempt.submittedAt - shift,
    submittedAt: attempt.submittedAt - shift,
  }));
}

/** Ranks a virtual participant among the real entrants, as those stood at the same minute of the contest. */
export class VirtualBoards {
  readonly #replays = new WeakMap<Board, Replay>();

  constructor(
    private readonly database: Database,
    private readonly scoreboards: Scoreboards,
  ) {}

  /** `own` is the contest on the participant's clock. `isFrozen` tells whether the board hides results. */
  getBoard(contest: Contest, own: Contest, { id, name, displayName }: Account): { board: Board; isFrozen: boolean } {
    const shift = own.start - contest.start;
    const isRunning = getPhase(own) === 'running';
    const until = isRunning ? contest.start + Math.floor((Date.now() - own.start) / MINUTE) * MINUTE : Infinity;
    const hiddenFrom = Math.min(getHiddenFrom(contest), isRunning ? getHiddenFrom(own) - shift : Infinity);
    const scoring = { ...contest, hiddenFrom };
    const real = this.scoreboards.getBoard(contest, 'full');
    const { attempts, boards } = this.#getReplay(contest, real);
    const earlier = boards.get(id);
    const board = earlier?.until === until ? earlier.board : new Board(contest);
    if (board !== earlier?.board) {
      for (const [user, entry] of real.entries) {
        const made = (attempts.get(user) ?? []).filter(({ submittedAt }) => submittedAt < until);
        board.set(user, { ...entry, tally: computeTally(made, scoring) });
      }
    }
    // Only a running participation is asked for again and again.
    if (isRunning) boards.set(id, { until, board });
    else boards.delete(id);
    const virtual = loadAttempts(this.database, contest.id, { user: id, isVirtual: true }).get(id) ?? [];
    const tally = computeTally(moveOntoClock(virtual, shift), scoring);
    board.set(VIRTUAL_ROW, { user: { name, displayName }, tally, virtual: true });
    return { board, isFrozen: Date.now() - shift >= hiddenFrom };
  }

  #getReplay(contest: Contest, real: Board): Replay {
    const known = this.#replays.get(real);
    if (known?.version === real.version) return known;
    const attempts = new Map(
      Array.from(loadAttempts(this.database, contest.id), ([user, own]) => [user, moveOntoClock(own)]),
    );
    const replay = { version: real.version, attempts, boards: new Map() };
    this.#replays.set(real, replay);
    return replay;
  }
}
