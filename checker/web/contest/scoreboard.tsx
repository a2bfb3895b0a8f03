import type { VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import { useEffect, useRef } from 'preact/hooks';
import type { Contest, Scoreboard as Board, ScoreboardRow } from '../../server/api/index.js';
import { buildPath } from '../data/paths.js';
import { buildQuery } from '../data/request.js';
import { useResource } from '../data/resource.js';
import { useSession } from '../data/session.js';
import { Checkbox } from '../components/form.js';
import { Empty, Loaded, Notice } from '../components/page.js';
import { PAGE_ROWS, Pager } from '../components/table.js';
import { ScoreLegend, ScoreRow } from './score-row.js';
import { t } from '../i18n/translate.js';

/** How often to look for the next minute of a virtual participation. */
const VIRTUAL_REFRESH_MS = 15_000;

/** A virtual participant may have a real row too. */
function getKey({ user, virtual }: ScoreboardRow): string {
  return `${user.name} ${String(virtual)}`;
}

function ScoreboardTable({ board, contest }: { board: Board; contest: Contest }): VNode {
  const { rules, problems, rows, own } = board;
  const isOwn = (row: ScoreboardRow): boolean => own !== null && getKey(row) === getKey(own);
  return (
    <div class="table scoreboard ranking" role="region" aria-label={t('Scoreboard')} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {rules !== 'homework' && (
              <th scope="col" class="number rank" aria-label={t('Rank')}>
                #
              </th>
            )}
            <th scope="col" class="name">
              {t('Name')}
            </th>
            <th scope="col" class="number total">
              {rules === 'icpc' ? t('Solves') : t('Points')}
            </th>
            {rules === 'icpc' && (
              <th scope="col" class="number penalty">
                {t('Penalty')}
              </th>
            )}
            {problems.map(({ label, solved, tried }) => (
              <th scope="col" class="cell">
                <a href={buildPath('contests', contest.id, 'problems', label)}>{label}</a>
                <small title={t('Solved by {solved} of the {tried} who tried', { solved, tried })}>
                  {solved}/{tried}
                </small>
              </th>
            ))}
          </tr>
        </thead>
        {own && !rows.some(isOwn) && (
          <tbody>
            <ScoreRow row={own} board={board} isOwn />
          </tbody>
        )}
        <tbody>
          {rows.map((row) => (
            <ScoreRow key={getKey(row)} row={row} board={board} isOwn={isOwn(row)} />
          ))}
        </tbody>
      </table>
    </div>
  );
}

function describeHiding(
  { rules, phase, frozen, virtual }: Contest,
  isViewFrozen: boolean,
  seesAll: boolean,
): string | undefined {
  if (rules === 'oi' && (phase !== 'ended' || virtual?.running))
    return seesAll
      ? t('Everyone else sees no result until the end. You see all results.')
      : t('The results are hidden until the end.');
  if (seesAll) return frozen ? t('The scoreboard is frozen for everyone else. You see all results.') : undefined;
  return isViewFrozen ? t('The scoreboard is frozen. The results of later submissions are hidden.') : undefined;
}

/** One page of rows at a time, with the user's own row always in view. */
export function Scoreboard({ contest }: { contest: Contest }): VNode {
  const { path, query, route } = useLocation();
  const { isAdmin } = useSession();
  const page = Math.max(0, Math.floor(Number(query.page) || 1) - 1);
  const { virtual } = contest;
  const defaultView = virtual ? 'virtual' : undefined;
  const view = query.view === 'public' && !virtual?.running ? 'public' : defaultView;
  const resource = useResource(
    'GET /api/v1/contests/:contest/scoreboard',
    { params: { contest: contest.id }, query: { view, offset: page * PAGE_ROWS, limit: PAGE_ROWS } },
    (event) =>
      // Scoreboard events are throttled in a large contest, so also refresh on the user's own verdicts.
      event.type === 'submission'
        ? !isAdmin && event.submission.contest === contest.id && event.submission.status === 'done'
        : (event.type === 'scoreboard' || event.type === 'contest') && event.contest === contest.id,
  );
  useEffect(() => {
    const timer = virtual?.running ? setInterval(resource.reload, VIRTUAL_REFRESH_MS) : undefined;
    if (virtual) resource.reload();
    return () => clearInterval(timer);
  }, [virtual?.running]);
  // Remember the total, so that the pager stays mounted and keeps the focus while the next page loads.
  const total = useRef(0);
  total.current = resource.value?.total ?? total.current;
  const updateQuery = (changes: object): void => route(path + buildQuery({ ...query, ...changes }), true);
  const showPublicView = (isOn: boolean): void => updateQuery({ view: isOn ? 'public' : undefined });
  const notice = describeHiding(contest, resource.value?.frozen ?? contest.frozen, isAdmin && !view);
  return (
    <>
      {notice !== undefined && (
        <Notice>
          <div class="row apart">
            {notice}
            {isAdmin && (
              <Checkbox checked={view === 'public'} onChange={showPublicView}>
                {t('Show what they see')}
              </Checkbox>
            )}
          </div>
        </Notice>
      )}
      {virtual?.running && (
        <Notice tone="plain">{t('The real entrants are shown as they stood at this minute.')}</Notice>
      )}
      {virtual && !virtual.running && (
        <Checkbox checked={view === 'public'} onChange={showPublicView}>
          {t('Show only the real entrants')}
        </Checkbox>
      )}
      <div class="row apart">
        <ScoreLegend rules={contest.rules} />
        <Pager page={page} total={total.current} onChange={(to) => updateQuery({ page: to + 1 })} />
      </div>
      <Loaded from={resource}>
        {(board) =>
          board.total === 0 ? (
            <Empty>{t('Nobody is on the scoreboard yet.')}</Empty>
          ) : (
            <ScoreboardTable board={board} contest={contest} />
          )
        }
      </Loaded>
    </>
  );
}
