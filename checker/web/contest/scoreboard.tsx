import type { VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import { useRef } from 'preact/hooks';
import type { Contest, Scoreboard as Board } from '../../server/api/index.js';
import { buildPath } from '../data/paths.js';
import { buildQuery } from '../data/request.js';
import { useResource } from '../data/resource.js';
import { useSession } from '../data/session.js';
import { Checkbox } from '../components/form.js';
import { Empty, Loaded, Notice } from '../components/page.js';
import { PAGE_ROWS, Pager } from '../components/table.js';
import { ScoreLegend, ScoreRow } from './score-row.js';

function ScoreboardTable({ board, contest }: { board: Board; contest: Contest }): VNode {
  const { rules, problems, rows, own } = board;
  const isOwnElsewhere = own !== null && !rows.some(({ user }) => user.name === own.user.name);
  return (
    <div class="table scoreboard" role="region" aria-label="Scoreboard" tabIndex={0}>
      <table>
        <thead>
          <tr>
            <th scope="col" class="number" aria-label="Rank">
              #
            </th>
            <th scope="col" class="name">
              Name
            </th>
            <th scope="col" class="number">
              {rules === 'icpc' ? 'Solved' : 'Points'}
            </th>
            {rules === 'icpc' && (
              <th scope="col" class="number">
                Time
              </th>
            )}
            {problems.map(({ label, solved, tried }) => (
              <th scope="col" class="cell">
                <a href={buildPath('contests', contest.id, 'problems', label)}>{label}</a>
                <small title={`Solved by ${solved} of the ${tried} who tried`}>
                  {solved}/{tried}
                </small>
              </th>
            ))}
          </tr>
        </thead>
        {isOwnElsewhere && (
          <tbody>
            <ScoreRow row={own} rules={rules} isOwn />
          </tbody>
        )}
        <tbody>
          {rows.map((row) => (
            <ScoreRow key={row.user.name} row={row} rules={rules} isOwn={row.user.name === own?.user.name} />
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** One page of rows at a time, with the user's own row always in view. */
export function Scoreboard({ contest }: { contest: Contest }): VNode {
  const { path, query, route } = useLocation();
  const { isAdmin } = useSession();
  const page = Math.max(0, Math.floor(Number(query.page) || 1) - 1);
  const view = query.view === 'public' ? 'public' : undefined;
  const resource = useResource(
    'GET /api/v1/contests/:contest/scoreboard',
    { params: { contest: contest.id }, query: { view, offset: page * PAGE_ROWS, limit: PAGE_ROWS } },
    (event) =>
      // Scoreboard events are throttled in a large contest, so also refresh on the user's own verdicts.
      event.type === 'submission'
        ? !isAdmin && event.submission.contest === contest.id && event.submission.status === 'done'
        : (event.type === 'scoreboard' || event.type === 'contest') && event.contest === contest.id,
  );
  // Remember the total, so that the pager stays mounted and keeps the focus while the next page loads.
  const total = useRef(0);
  total.current = resource.value?.total ?? total.current;
  const updateQuery = (changes: object): void => route(path + buildQuery({ ...query, ...changes }), true);
  return (
    <>
      {contest.frozen && (
        <Notice>
          <div class="row apart">
            {isAdmin && !view
              ? 'The scoreboard is frozen for everyone else. You see all results.'
              : 'The scoreboard is frozen. The results of later submissions are hidden.'}
            {isAdmin && (
              <Checkbox
                checked={view !== undefined}
                onChange={(isOn) => updateQuery({ view: isOn ? 'public' : undefined })}
              >
                Show what they see
              </Checkbox>
            )}
          </div>
        </Notice>
      )}
      <div class="row apart">
        <ScoreLegend rules={contest.rules} />
        <Pager page={page} total={total.current} onChange={(to) => updateQuery({ page: to + 1 })} />
      </div>
      <Loaded from={resource}>
        {(board) =>
          board.total === 0 ? (
            <Empty>Nobody is on the scoreboard yet.</Empty>
          ) : (
            <ScoreboardTable board={board} contest={contest} />
          )
        }
      </Loaded>
    </>
  );
}
