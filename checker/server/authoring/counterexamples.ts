/** Shows what a stress search found, and turns it into tests. */
import { readPreview } from '../../base/content.js';
import { KIB } from '../../base/limits.js';
import { msg, type Translate } from '../../i18n/message.js';
import type { ChosenCounterexample, FoundCounterexample, StressSearch } from '../api/index.js';
import { LIMITS } from '../api/limits.js';
import { HttpError, requireFound } from '../base/http-error.js';
import type { AddedTest } from '../judging/added-tests.js';
import type { ProblemEditor } from '../library/editor.js';
import type { ProblemLibrary, ServedProblem } from '../library/library.js';
import type { LayerChange } from '../library/write-layer.js';
import { getAnswersVersion, type Search, type StressSearches } from './searches.js';

type Failed = Search & { readonly result: Required<NonNullable<Search['result']>> };

function hasFailed(search: Search): search is Failed {
  return search.result?.failure !== undefined;
}

function groupBy<Item>(items: readonly Item[], getKey: (item: Item) => string): [Item, ...Item[]][] {
  const groups = new Map<string, [Item, ...Item[]]>();
  for (const item of items) if (!groups.get(getKey(item))?.push(item)) groups.set(getKey(item), [item]);
  return [...groups.values()];
}

function getState(
  served: ServedProblem | undefined,
  { version, failure }: Failed['result'],
): FoundCounterexample['state'] {
  if (served?.layer?.edits.tests?.some(({ name }) => name === failure.test)) return 'added';
  if (!served || version !== getAnswersVersion(served)) return 'outdated';
  if (!failure.isAnswered) return 'unanswered';
  return served.problem.scoring && failure.subtasks.length === 0 ? 'no-subtask' : 'new';
}

/** Submissions that fail on the same input share one counterexample. */
export function describeSearch(
  { searches, library }: { searches: StressSearches; library: ProblemLibrary },
  contest: string,
  translate: Translate,
): StressSearch {
  const all = searches.list(contest);
  const done = all.filter(({ result }) => result).length;
  const readStart = (id: number, part: 'input' | 'answer'): string =>
    readPreview(searches.readText(id, part, KIB + 1), KIB);
  const failures = groupBy(all.filter(hasFailed), ({ problem, result }) => `${problem} ${result.failure.test}`);
  const counterexamples = failures.map((group): FoundCounterexample => {
    const [{ submission: id, problem, result }] = group;
    const { validity, format = null, subtask, subtasks, inputBytes, isAnswered } = result.failure;
    const served = library.byId(problem);
    return {
      id,
      problem,
      state: getState(served, result),
      input: readStart(id, 'input'),
      isCut: inputBytes > KIB,
      expected: isAnswered ? readStart(id, 'answer') : null,
      validity,
      format,
      subtask: subtask ?? null,
      subtasks: [...subtasks],
      submissions: group.map(({ submission, user, result: { failure } }) => ({
        id: submission,
        user,
        verdict: failure.verdict,
        got: failure.got,
      })),
    };
  });
  const obstructed = all.flatMap(({ problem, result }) =>
    result?.obstacle === undefined ? [] : { problem, reason: translate(result.obstacle) },
  );
  const skipped = groupBy(obstructed, (one) => JSON.stringify(one)).map((group) => ({
    ...group[0],
    submissions: group.length,
  }));
  const status = all.length === 0 ? 'none' : done < all.length ? 'searching' : 'done';
  return { status, total: all.length, done, counterexamples, skipped };
}

/** Throws unless the counterexample can be a test, and the admin has decided all that only they can. */
function toAddedTest(served: ServedProblem, { result }: Failed, chosen: ChosenCounterexample): AddedTest {
  const { id, confirmed, subtask = result.failure.subtask } = chosen;
  const { test, validity, folder, subtasks: choices } = result.failure;
  const state = getState(served, result);
  if (state === 'outdated') throw new HttpError(409, 'the problem has changed since the search, so search again');
  if (state === 'unanswered' || state === 'no-subtask')
    throw new HttpError(409, msg('counterexample {id} cannot be a test', { id }));
  if (validity === 'inferred' && !confirmed) {
    throw new HttpError(
      428,
      msg('only an inferred format allows counterexample {id}. If the statement does too, send "confirmed": true', {
        id,
      }),
    );
  }
  if (!served.problem.scoring) return { name: test, folder };
  if (subtask !== undefined && choices.includes(subtask)) return { name: test, folder, subtask };
  throw new HttpError(
    400,
    msg('choose a subtask that allows counterexample {id}, among {names}', { id, names: choices.join(', ') }),
  );
}

function planTests(
  searches: StressSearches,
  served: ServedProblem,
  picks: readonly { search: Failed; chosen: ChosenCounterexample }[],
): LayerChange {
  const tests = new Map(served.layer?.edits.tests?.map((test) => [test.name, test]));
  const files = new Map<string, Buffer>();
  for (const { search, chosen } of picks) {
    if (tests.has(search.result.failure.test)) continue;
    const test = toAddedTest(served, search, chosen);
    tests.set(test.name, test);
    files.set(`${test.name}.in`, searches.readText(search.submission, 'input'));
    files.set(`${test.name}.ans`, searches.readText(search.submission, 'answer'));
  }
  if (tests.size > LIMITS.addedTests)
    throw new HttpError(400, msg('a problem can have at most {count} added tests', { count: LIMITS.addedTests }));
  return { edits: { ...served.layer?.edits, tests: [...tests.values()] }, files };
}

export function requireFailure(searched: readonly Search[], id: number): Failed {
  const search = searched.find(({ submission }) => submission === id);
  return requireFound(search && hasFailed(search) && search, 'counterexample');
}

/** Returns the problems that have the tests now. Nothing is added if any of them is refused. */
export async function addCounterexamples(
  { searches, library, editor }: { searches: StressSearches; library: ProblemLibrary; editor: ProblemEditor },
  contest: string,
  choices: readonly ChosenCounterexample[],
): Promise<string[]> {
  const searched = searches.list(contest);
  const picks = choices.map((chosen) => ({ chosen, search: requireFailure(searched, chosen.id) }));
  const byProblem = groupBy(picks, ({ search }) => search.problem).map((own) => [own[0].search.problem, own] as const);
  for (const [id, own] of byProblem) planTests(searches, requireFound(library.byId(id), 'problem'), own);
  for (const [id, own] of byProblem) await editor.edit(id, (served) => planTests(searches, served, own));
  return byProblem.map(([id]) => id);
}
