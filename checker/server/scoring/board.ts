import { isDeepStrictEqual } from 'node:util';
import type { Person, Results, ScoreboardRow } from '../api/index.js';
import { type Contest, getLabel } from '../store/contests.js';
import { compareTallies, type Tally } from './tally.js';

export interface BoardEntry {
  readonly user: Person;
  readonly tally: Tally;
  readonly virtual?: true;
}

interface Ranking {
  readonly entries: readonly BoardEntry[];
  readonly ranks: ReadonlyMap<BoardEntry, number>;
  readonly problems: Results['problems'];
  /** For each problem, the id of the earliest submission that solved it or is still pending. */
  readonly firsts: readonly number[];
  /** Cached JSON of each row, keyed by position. */
  readonly rowJson: Map<number, string>;
}

/** One view of one contest's standings. Entries are replaced one at a time, and sorted lazily on the next read. */
export class Board {
  /** Incremented exactly when something visible changes. */
  version = 0;
  readonly #entries = new Map<number, BoardEntry>();
  #ranking: Ranking | undefined;

  readonly #labels: readonly string[];

  constructor(contest: Contest) {
    this.#labels = contest.problems.map((problem) => getLabel(contest, problem));
  }

  set(user: number, entry: BoardEntry): void {
    if (isDeepStrictEqual(this.#entries.get(user), entry)) return;
    this.#entries.set(user, entry);
    this.#ranking = undefined;
    this.version++;
  }

  /** The entries by user, in no order. */
  get entries(): ReadonlyMap<number, BoardEntry> {
    return this.#entries;
  }

  get size(): number {
    return this.#entries.size;
  }

  problems(): Results['problems'] {
    return this.#getRanking().problems;
  }

  rows(): ScoreboardRow[] {
    return this.#getRanking().entries.map((entry) => this.#toRow(entry));
  }

  serializeRows(offset: number, limit: number): string {
    const { entries, rowJson } = this.#getRanking();
    const rows = entries.slice(offset, offset + limit).map((entry, index) => {
      const text = rowJson.get(offset + index) ?? JSON.stringify(this.#toRow(entry));
      rowJson.set(offset + index, text);
      return text;
    });
    return `[${rows.join()}]`;
  }

  findRow(user: number): ScoreboardRow | undefined {
    const entry = this.#entries.get(user);
    return entry && this.#toRow(entry);
  }

  #toRow(entry: BoardEntry): ScoreboardRow {
    const { ranks, firsts } = this.#getRanking();
    const { score, penalty, cells } = entry.tally;
    const shown = cells.map(({ tries, pending, solvedAt, score, late, solvedBy }, index) => {
      const first = solvedBy === firsts[index];
      return { tries, pending, solvedAt, score, first, late };
    });
    return { rank: ranks.get(entry) ?? 0, user: entry.user, virtual: entry.virtual, score, penalty, cells: shown };
  }

  #getRanking(): Ranking {
    return (this.#ranking ??= this.#rank());
  }

  #rank(): Ranking {
    const entries = [...this.#entries.values()].sort(
      (a, b) => compareTallies(a.tally, b.tally) || (a.user.name < b.user.name ? -1 : 1),
    );
    const ranks = new Map<BoardEntry, number>();
    entries.forEach((entry, index) => {
      const above = entries[index - 1];
      const tied = above && compareTallies(above.tally, entry.tally) === 0 ? ranks.get(above) : undefined;
      ranks.set(entry, tied ?? index + 1);
    });
    const firsts: number[] = [];
    const problems = this.#labels.map((label, index) => {
      let solved = 0;
      let tried = 0;
      let first = Infinity;
      for (const { tally } of entries) {
        const cell = tally.cells[index];
        if (cell && cell.tries + cell.pending > 0) tried++;
        if (cell?.solvedBy) solved++;
        first = Math.min(first, cell?.solvedBy ?? Infinity, cell?.firstPending ?? Infinity);
      }
      firsts.push(first);
      return { label, solved, tried };
    });
    return { entries, ranks, problems, firsts, rowJson: new Map() };
  }
}
