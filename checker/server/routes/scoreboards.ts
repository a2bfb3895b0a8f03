import { escapeFormula, formatSpreadsheet } from '../../report/csv.js';
import type { SCOREBOARD_ROUTES } from '../api/contests.js';
import type { Results } from '../api/index.js';
import { Download, type Handlers } from '../http/handlers.js';
import { seesScoreboard } from '../library/permissions.js';
import { Refusal } from '../refusal.js';
import type { Board } from '../scoring/board.js';
import type { Site } from '../site.js';
import { isFrozen } from '../store/contests.js';
import { type Account, isAdmin } from '../store/users.js';

interface Asked {
  readonly params: { readonly contest: string };
  readonly query: { readonly view?: 'public' | undefined };
  readonly account: Account | undefined;
}

function tableOf({ rules, problems, rows }: Results): unknown[][] {
  const isIcpc = rules === 'icpc';
  const totals = isIcpc ? ['solved', 'penalty'] : ['score'];
  const columns = problems.flatMap(({ label }) => (isIcpc ? [`${label} tries`, `${label} minute`] : [label]));
  return [
    ['rank', 'name', 'display name', ...totals, ...columns],
    ...rows.map(({ rank, user, score, penalty, cells }) => [
      ...[rank, escapeFormula(user.name), escapeFormula(user.displayName), score, ...(isIcpc ? [penalty] : [])],
      ...cells.flatMap((cell) => (isIcpc ? [cell.tries, cell.solvedAt] : [cell.score])),
    ]),
  ];
}

export function scoreboardRoutes({ contests, scoreboards }: Site): Handlers<typeof SCOREBOARD_ROUTES> {
  function open({ params, query, account }: Asked): [Board, Omit<Results, 'rows'>] {
    const contest = contests.named(params.contest);
    if (!seesScoreboard(contest, account))
      throw new Refusal(account ? 403 : 401, "only this contest's entrants can see its scoreboard");
    const view = query.view ?? (isAdmin(account) ? 'full' : 'public');
    const board = scoreboards.of(contest, view);
    const frozen = view === 'public' && isFrozen(contest);
    return [board, { contest: contest.id, rules: contest.rules, frozen, problems: board.problems() }];
  }

  function resultsOf(asked: Asked): Results {
    const [board, head] = open(asked);
    return { ...head, rows: board.rows() };
  }

  return {
    'GET /api/v1/contests/:contest/scoreboard'(call) {
      const [board, head] = open(call);
      const rest = JSON.stringify({ ...head, total: board.size, own: board.rowOf(call.account?.id ?? 0) ?? null });
      // A whole hall asks for the same rows, so their text is made once.
      const rows = board.rowsAsJson(call.query.offset, call.query.limit);
      return new Download('application/json', `{"rows":${rows},${rest.slice(1)}`);
    },

    'GET /api/v1/contests/:contest/results.json': resultsOf,

    'GET /api/v1/contests/:contest/results.csv': async (call) =>
      new Download('text/csv; charset=utf-8', await formatSpreadsheet(tableOf(resultsOf(call))), {
        'content-disposition': `attachment; filename="${call.params.contest}.csv"`,
      }),
  };
}
