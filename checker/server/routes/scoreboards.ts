import { escapeFormula, formatSpreadsheet } from '../../report/csv.js';
import type { SCOREBOARD_ROUTES } from '../api/scoreboards.js';
import type { Results } from '../api/index.js';
import { RawReply, type Handlers } from '../http/handlers.js';
import { maySeeScoreboard } from '../contests/permissions.js';
import { HttpError } from '../base/http-error.js';
import type { Board } from '../scoring/board.js';
import type { ServerContext } from '../context/server-context.js';
import { isFrozen } from '../store/contests.js';
import { type Account, isAdmin } from '../store/users.js';

interface ScoreboardRequest {
  readonly params: { readonly contest: string };
  readonly query: { readonly view?: 'public' | undefined };
  readonly account: Account | undefined;
}

function toSpreadsheetRows({ rules, problems, rows }: Results): unknown[][] {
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

export function createScoreboardHandlers({ contests, scoreboards }: ServerContext): Handlers<typeof SCOREBOARD_ROUTES> {
  function openBoard({ params, query, account }: ScoreboardRequest): [Board, Omit<Results, 'rows'>] {
    const contest = contests.require(params.contest);
    if (!maySeeScoreboard(contest, account))
      throw new HttpError(account ? 403 : 401, "only this contest's entrants can see its scoreboard");
    const view = query.view ?? (isAdmin(account) ? 'full' : 'public');
    const board = scoreboards.getBoard(contest, view);
    const frozen = view === 'public' && isFrozen(contest);
    return [board, { contest: contest.id, rules: contest.rules, frozen, problems: board.problems() }];
  }

  function getResults(request: ScoreboardRequest): Results {
    const [board, head] = openBoard(request);
    return { ...head, rows: board.rows() };
  }

  return {
    'GET /api/v1/contests/:contest/scoreboard'(call) {
      const [board, head] = openBoard(call);
      const rest = JSON.stringify({ ...head, total: board.size, own: board.findRow(call.account?.id ?? 0) ?? null });
      // Many contestants request the same rows, so their JSON is cached.
      const rows = board.serializeRows(call.query.offset, call.query.limit);
      return new RawReply('application/json', `{"rows":${rows},${rest.slice(1)}`);
    },

    'GET /api/v1/contests/:contest/results.json': getResults,

    'GET /api/v1/contests/:contest/results.csv': async (call) =>
      new RawReply('text/csv; charset=utf-8', await formatSpreadsheet(toSpreadsheetRows(getResults(call))), {
        'content-disposition': `attachment; filename="${call.params.contest}.csv"`,
      }),
  };
}
