import { escapeFormula, formatSpreadsheet } from '../../report/csv.js';
import type { SCOREBOARD_ROUTES } from '../api/scoreboards.js';
import type { Results } from '../api/index.js';
import { RawReply, type Handlers } from '../http/handlers.js';
import { maySeeScoreboard } from '../contests/permissions.js';
import { HttpError, requireFound } from '../base/http-error.js';
import { CSV, toAttachment } from '../http/attachment.js';
import { Board } from '../scoring/board.js';
import { getHiddenFrom } from '../scoring/scoreboards.js';
import { VIRTUAL_ROW } from '../scoring/virtual-boards.js';
import type { ServerContext } from '../context/server-context.js';
import type { Contest } from '../store/contests.js';
import { type Account, isAdmin } from '../store/users.js';

interface ScoreboardRequest {
  readonly params: { readonly contest: string };
  readonly query: { readonly view?: 'public' | 'virtual' | undefined };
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

interface ShownBoard {
  readonly board: Board;
  readonly isFrozen: boolean;
  /** The key of the caller's row. */
  readonly own: number;
}

function chooseBoard(context: ServerContext, contest: Contest, { query, account }: ScoreboardRequest): ShownBoard {
  const { scoreboards, virtualBoards, participations, permissions } = context;
  const own = account?.id ?? 0;
  if (contest.rules === 'homework' && !isAdmin(account)) {
    const board = new Board(contest);
    const entry = scoreboards.getBoard(contest, 'full').entries.get(own);
    if (entry) board.set(own, entry);
    return { board, isFrozen: false, own };
  }
  if (query.view === 'virtual' || (!query.view && permissions.getOwnContest(contest, account) !== contest)) {
    const virtual = requireFound(participations.find(contest, own), 'virtual participation');
    return { ...virtualBoards.getBoard(contest, virtual, account as Account), own: VIRTUAL_ROW };
  }
  const view = query.view ?? (isAdmin(account) ? 'full' : 'public');
  return {
    board: scoreboards.getBoard(contest, view),
    isFrozen: view === 'public' && Date.now() >= getHiddenFrom(contest),
    own,
  };
}

export function createScoreboardHandlers(context: ServerContext): Handlers<typeof SCOREBOARD_ROUTES> {
  function openBoard(request: ScoreboardRequest): [ShownBoard, Omit<Results, 'rows'>] {
    const contest = context.contests.require(request.params.contest);
    if (!maySeeScoreboard(contest, request.account))
      throw new HttpError(request.account ? 403 : 401, "only this contest's entrants can see its scoreboard");
    const shown = chooseBoard(context, contest, request);
    return [
      shown,
      { contest: contest.id, rules: contest.rules, frozen: shown.isFrozen, problems: shown.board.problems() },
    ];
  }

  function getResults(request: ScoreboardRequest): Results {
    const [{ board }, head] = openBoard(request);
    return { ...head, rows: board.rows() };
  }

  return {
    'GET /api/v1/contests/:contest/scoreboard'(call) {
      const [{ board, own }, head] = openBoard(call);
      const rest = JSON.stringify({ ...head, total: board.size, own: board.findRow(own) ?? null });
      // Many contestants request the same rows, so their JSON is cached.
      const rows = board.serializeRows(call.query.offset, call.query.limit);
      return new RawReply('application/json', `{"rows":${rows},${rest.slice(1)}`);
    },

    'GET /api/v1/contests/:contest/results.json': getResults,

    'GET /api/v1/contests/:contest/results.csv': async (call) =>
      toAttachment(`${call.params.contest}.csv`, CSV, await formatSpreadsheet(toSpreadsheetRows(getResults(call)))),
  };
}
