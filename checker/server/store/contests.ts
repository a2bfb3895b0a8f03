import type { ContestSummary, Rules } from '../api/index.js';
import { found, Refusal } from '../refusal.js';
import type { Database } from './database.js';

export interface Contest {
  readonly id: string;
  readonly name: string;
  readonly start: number;
  readonly end: number;
  readonly freeze: number | null;
  readonly unfrozen: boolean;
  readonly rules: Rules;
  readonly problems: readonly string[];
  /** The ids of those who may enter. Null is every account. */
  readonly entrants: ReadonlySet<number> | null;
}

type ContestRow = Omit<Contest, 'unfrozen' | 'problems' | 'entrants'> & {
  unfrozen: number;
  problems: string;
  entrants: string;
};

export function phaseOf({ start, end }: Contest, now = Date.now()): ContestSummary['phase'] {
  if (now < start) return 'upcoming';
  return now < end ? 'running' : 'ended';
}

/** The time from which submissions are hidden from the public scoreboard. */
export function hiddenFrom({ freeze, unfrozen }: Contest): number {
  return unfrozen ? Infinity : (freeze ?? Infinity);
}

export function isFrozen(contest: Contest): boolean {
  return Date.now() >= hiddenFrom(contest);
}

/** A to Z, then AA, AB... */
export function labelOf(index: number): string {
  return (index < 26 ? '' : labelOf(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
}

function contestOf(row: ContestRow): Contest {
  const entrants = JSON.parse(row.entrants) as number[] | null;
  const problems = JSON.parse(row.problems) as string[];
  return { ...row, unfrozen: row.unfrozen === 1, problems, entrants: entrants && new Set(entrants) };
}

/** Nearly every request asks which contests use a problem, so all are kept in memory. A change makes a new object. */
export class Contests {
  readonly #byId: Map<string, Contest>;

  constructor(private readonly database: Database) {
    const rows = database.all<ContestRow>(
      `SELECT id, name, starts_at AS start, ends_at AS "end", freezes_at AS freeze, unfrozen, rules, problems, entrants
       FROM contests`,
    );
    this.#byId = new Map(rows.map((row) => [row.id, contestOf(row)]));
  }

  all(): Contest[] {
    return [...this.#byId.values()];
  }

  byId(id: string): Contest | undefined {
    return this.#byId.get(id);
  }

  named(id: string): Contest {
    return found(this.byId(id), 'contest');
  }

  save(contest: Contest): void {
    this.database.change(
      `INSERT INTO contests VALUES (:id, :name, :start, :end, :freeze, :unfrozen, :rules, :problems, :entrants)
       ON CONFLICT DO UPDATE SET (name, starts_at, ends_at, freezes_at, unfrozen, rules, problems, entrants)
         = (:name, :start, :end, :freeze, :unfrozen, :rules, :problems, :entrants)`,
      {
        ...contest,
        unfrozen: Number(contest.unfrozen),
        problems: JSON.stringify(contest.problems),
        entrants: JSON.stringify(contest.entrants && [...contest.entrants]),
      },
    );
    this.#byId.set(contest.id, contest);
  }

  remove({ id }: Contest): void {
    if (this.database.number('SELECT EXISTS (SELECT * FROM submissions WHERE contest = :id)', { id }))
      throw new Refusal(409, 'the contest has submissions, so it is kept');
    this.database.change('DELETE FROM contests WHERE id = :id', { id });
    this.#byId.delete(id);
  }
}
