/** Runs mutants on the problem's present tests, the likeliest to catch them first. */
import type { LoadedTest } from '../problem/tests.js';
import { forEachInTime, type IsLate } from './clock.js';
import type { Outcome, Screen } from './screen.js';
import type { Origin, Suspect } from './suspect.js';

/** How many quick tests each mutant gets in each pass. Most fail the first. */
const PASSES = [1, 4, 16, 256, Infinity];
/** A test that caught a mutant this near in the source, in characters, is likelier to catch another. */
const NEIGHBOURHOOD = 64;
/** The order of the tests is worked out again after this many ordinary runs. */
const RUNS_PER_RANKING = 64;

interface History {
  runs: number;
  catches: number;
}

function getPlace({ origin, mutation }: Suspect): string {
  return `${Math.floor((mutation?.edits[0].start ?? 0) / NEIGHBOURHOOD)} ${origin.name}`;
}

export class PresentTests {
  readonly #histories = new Map<LoadedTest, History>();
  readonly #catchersByPlace = new Map<string, Set<LoadedTest>>();
  readonly #rankings = new Map<Origin, readonly LoadedTest[]>();
  #slowRuns = 0;

  constructor(private readonly screen: Screen) {}

  /** Runs the quick tests of the suspects that have batches. */
  async runQuick(suspects: readonly Suspect[], isLate: IsLate): Promise<void> {
    const outputs = new Map<Origin, Map<LoadedTest, Buffer | undefined>>();
    for (const origin of new Set(suspects.map((suspect) => suspect.origin))) {
      const tests = [...origin.quickTests];
      const own = await origin.answerer?.(
        tests.map(({ input }) => input as Buffer),
        isLate,
      );
      outputs.set(origin, new Map(tests.map((test, index) => [test, own?.[index]])));
    }
    for (const count of PASSES) {
      if (isLate()) return;
      const assignments = suspects.flatMap((suspect) => {
        const { origin, batch, caughtBy } = suspect;
        if (!batch || caughtBy !== undefined) return [];
        const tests = this.#listLikeliest(suspect, count, origin.quickTests);
        return { suspect, tests, rightOutputs: outputs.get(origin) };
      });
      await this.screen.runBatches(assignments, isLate, (...outcome) => this.#record(...outcome));
      this.#rankings.clear();
    }
  }

  /** Gives each suspect ordinary runs on up to `count` of the tests that it has yet to run. */
  runSlow(suspects: readonly Suspect[], isLate: IsLate, count = Infinity): Promise<void> {
    return forEachInTime(suspects, 2 * this.screen.taskType.tools.workspace.jobs, isLate, async (suspect) => {
      for (const test of suspect.caughtBy === undefined ? this.#listLikeliest(suspect, count) : []) {
        if (++this.#slowRuns % RUNS_PER_RANKING === 0) this.#rankings.clear();
        if (isLate() || !this.#record(suspect, test, await this.screen.runAlone(suspect, test))) break;
      }
    });
  }

  /** Returns whether the suspect survives. */
  #record(suspect: Suspect, test: LoadedTest, outcome: Outcome): boolean {
    const history = this.#histories.get(test) ?? { runs: 0, catches: 0 };
    this.#histories.set(test, history);
    history.runs++;
    if (outcome === 'passed') {
      suspect.passed.add(test);
      return true;
    }
    history.catches++;
    const place = getPlace(suspect);
    this.#catchersByPlace.set(place, (this.#catchersByPlace.get(place) ?? new Set<LoadedTest>()).add(test));
    suspect.caughtBy = test.name;
    return false;
  }

  #listLikeliest(suspect: Suspect, count: number, among?: ReadonlySet<LoadedTest>): LoadedTest[] {
    const found = new Set<LoadedTest>();
    for (const tests of [this.#catchersByPlace.get(getPlace(suspect)) ?? [], this.#rank(suspect.origin)]) {
      for (const test of tests) {
        if (found.size >= count) break;
        if (!suspect.passed.has(test) && among?.has(test) !== false) found.add(test);
      }
    }
    return [...found];
  }

  /** By the chance of a catch for each millisecond. With nothing else to go by, a longer input reaches more code. */
  #rank(origin: Origin): readonly LoadedTest[] {
    const score = ([test, cpuMs]: [LoadedTest, number]): { test: LoadedTest; score: number } => {
      const { runs = 0, catches = 0 } = this.#histories.get(test) ?? {};
      return { test, score: (((catches + 1) / (runs + 4)) * Math.log(test.input.length + 16)) / (cpuMs + 4) };
    };
    const ranking =
      this.#rankings.get(origin) ??
      Array.from(origin.cpuMs, score)
        .sort((a, b) => b.score - a.score)
        .map(({ test }) => test);
    this.#rankings.set(origin, ranking);
    return ranking;
  }
}
