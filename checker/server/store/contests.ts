import type { ContestSummary, Rules } from '../api/index.js';
import { requireFound, HttpError } from '../base/http-error.js';
import type { Database } from './database.js';

export interface Contest {
  readonly id: string;
  readonly name: string;
  readonly start: number;
  /** When submissions stop. */
  readonly end: number;
  /** Submissions in this long before the end are late. */
  readonly lateMs: number;
  /** The percentage of its points that a late submission loses. */
  readonly latePenalty: number;
  /** It shows counterexamples before it ends. */
  readonly counterexamples: boolean;
  /** The planned length of the freeze. */
  readonly freezeMinutes: number;
  /** When the freeze begins or began. Once it has begun, no edit moves it. */
  readonly freeze: number | null;
  readonly unfrozen: boolean;
  /** Anyone may see its scoreboard. */
  readonly public: boolean;
  readonly rules: Rules;
  readonly problems: readonly string[];
  /** The problems in label order. One that was removed after the start stays here, so that the labels do not shift. */
  readonly labelled: readonly string[];
  /** The ids of the users who are listed by name. Null means every account, unless it is given to groups. */
  readonly entrants: ReadonlySet<number> | null;
  readonly groups: readonly number[];
  /** The users who enter through its groups. It follows the groups until the end, so that results stand. */
  readonly members: ReadonlySet<number>;
  readonly disqualified: ReadonlySet<number>;
}

type Flag = 'unfrozen' | 'public' | 'counterexamples';
type Json = 'problems' | 'labelled' | 'entrants' | 'groups' | 'members' | 'disqualified';
type ContestRow = Omit<Contest, Flag | Json> & Record<Flag, number> & Record<Json, string>;

const COLUMNS = `name, starts_at, ends_at, freeze_minutes, freezes_at, unfrozen, public, rules, problems, labelled,
  entrants, group_ids, members, disqualified, late_ms, late_penalty, counterexamples`;
const VALUES = `:name, :start, :end, :freezeMinutes, :freeze, :unfrozen, :public, :rules, :problems, :labelled,
  :entrants, :groups, :members, :disqualified, :lateMs, :latePenalty, :counterexamples`;

/** Whether a problem without points shares 100 among its tests. */
export function sharesPoints(rules: Rules | null): boolean {
  return rules === 'homework' || rules === 'oi';
}

/** Whether every account may enter. */
export function isOpen({ entrants, groups }: Contest): boolean {
  return entrants === null && groups.length === 0;
}

export function getDeadline({ end, lateMs }: Pick<Contest, 'end' | 'lateMs'>): number {
  return end - lateMs;
}

export function getPhase({ start, end }: Contest, now = Date.now()): ContestSummary['phase'] {
  if (now < start) return 'upcoming';
  return now < end ? 'running' : 'ended';
}

/** The time from which submissions are hidden from the public scoreboard. */
export function getFreezeTime({ freeze, unfrozen }: Contest): number {
  return unfrozen ? Infinity : (freeze ?? Infinity);
}

/** Under OI rules, contestants see no result until the end. */
export function hidesResults(contest: Contest): boolean {
  return contest.rules === 'oi' && getPhase(contest) !== 'ended';
}

export function isFrozen(contest: Contest): boolean {
  return Date.now() >= getFreezeTime(contest);
}

/** A to Z, then AA, AB... */
function formatLetters(index: number): string {
  return (index < 26 ? '' : formatLetters(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
}

export function getLabel({ labelled }: Contest, problem: string): string {
  return formatLetters(labelled.indexOf(problem));
}

function parseRow(row: ContestRow): Contest {
  const entrants = JSON.parse(row.entrants) as number[] | null;
  return {
    ...row,
    unfrozen: row.unfrozen === 1,
    public: row.public === 1,
    counterexamples: row.counterexamples === 1,
    groups: JSON.parse(row.groups) as number[],
    members: new Set(JSON.parse(row.members) as number[]),
    problems: JSON.parse(row.problems) as string[],
    labelled: JSON.parse(row.labelled) as string[],
    entrants: entrants && new Set(entrants),
    disqualified: new Set(JSON.parse(row.disqualified) as number[]),
  };
}

/**
 * Contests are cached in memory, since nearly every request needs them. A `Contest` is immutable: an edit replaces it.
 */
export class Contests {
  readonly #byId: Map<string, Contest>;

  constructor(private readonly database: Database) {
    const rows = database.queryAll<ContestRow>(
      `SELECT id, name, starts_at AS start, ends_at AS "end", freezes_at AS freeze, unfrozen, rules, problems, entrants,
         public, freeze_minutes AS freezeMinutes, coalesce(labelled, problems) AS labelled, disqualified,
         group_ids AS groups, members, late_ms AS lateMs, late_penalty AS latePenalty, counterexamples
       FROM contests`,
    );
    this.#byId = new Map(rows.map((row) => [row.id, parseRow(row)]));
  }

  all(): Contest[] {
    return [...this.#byId.values()];
  }

  byId(id: string): Contest | undefined {
    return this.#byId.get(id);
  }

  require(id: string): Contest {
    return requireFound(this.byId(id), 'contest');
  }

  save(contest: Contest): void {
    this.database.run(
      `INSERT INTO contests (id, ${COLUMNS}) VALUES (:id, ${VALUES}) ON CONFLICT DO UPDATE SET (${COLUMNS}) = (${VALUES})`,
      {
        ...contest,
        unfrozen: Number(contest.unfrozen),
        public: Number(contest.public),
        counterexamples: Number(contest.counterexamples),
        groups: JSON.stringify(contest.groups),
        members: JSON.stringify([...contest.members]),
        problems: JSON.stringify(contest.problems),
        labelled: JSON.stringify(contest.labelled),
        disqualified: JSON.stringify([...contest.disqualified]),
        entrants: JSON.stringify(contest.entrants && [...contest.entrants]),
      },
    );
    this.#byId.set(contest.id, contest);
  }

  remove({ id }: Contest): void {
    if (this.database.queryNumber('SELECT EXISTS (SELECT * FROM submissions WHERE contest = :id)', { id }))
      throw new HttpError(409, 'the contest has submissions, so it is kept');
    this.database.run('DELETE FROM contests WHERE id = :id', { id });
    this.#byId.delete(id);
  }
}
