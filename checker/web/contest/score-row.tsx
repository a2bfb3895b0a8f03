import type { VNode } from 'preact';
import type { Rules, Scoreboard, ScoreboardCell, ScoreboardRow } from '../../server/api/index.js';
import { formatPoints } from '../components/format.js';
import { buildPath } from '../data/paths.js';
import { buildQuery } from '../data/request.js';
import { useSession } from '../data/session.js';
import { t } from '../i18n/translate.js';

function describeTries({ tries, pending, late }: ScoreboardCell): string {
  if (pending > 0 && tries > 0)
    return t('{tries} + {count, plural, one {# try} other {# tries}}', { tries, count: pending });
  return late ? t('late') : t('{count, plural, one {# try} other {# tries}}', { count: tries + pending });
}

/** Each state has its own text as well as its own colour, for accessibility. */
function CellResult({ cell, rules }: { cell: ScoreboardCell; rules: Rules }): VNode | null {
  const { tries, pending, solvedAt, score, late } = cell;
  if (tries + pending === 0) return null;
  const isSolved = solvedAt !== null && !late;
  const isFirst = cell.first && hasFirstToSolve(rules);
  const isPending = pending > 0 && !isSolved;
  const failedTone = score > 0 ? 'warn' : 'bad';
  const unsolvedTone = isPending ? 'info' : failedTone;
  const unsolvedSign = isPending ? '?' : '✗';
  return (
    <span class={`mark ${isSolved ? 'good' : unsolvedTone} ${isFirst ? 'first' : ''}`}>
      <span>
        {isFirst && (
          <span role="img" aria-label={t('First to solve')}>
            ★
          </span>
        )}
        {rules !== 'icpc' && tries > 0 ? formatPoints(score) : (solvedAt ?? unsolvedSign)}
      </span>
      <small>{describeTries(cell)}</small>
    </span>
  );
}

function hasFirstToSolve(rules: Rules): boolean {
  return rules === 'icpc' || rules === 'ioi';
}

interface RowProps {
  readonly row: ScoreboardRow;
  readonly board: Scoreboard;
  readonly isOwn: boolean;
}

/** For an admin, the name links to the entrant's submissions. */
export function ScoreRow({ row, board: { contest, rules, problems }, isOwn }: RowProps): VNode {
  const name = <bdi>{row.user.displayName}</bdi>;
  const submissions = buildPath('contests', contest, 'submissions') + buildQuery({ user: row.user.name });
  return (
    <tr class={isOwn ? 'own' : undefined}>
      {rules !== 'homework' && <td class="number fit muted rank">{row.rank}</td>}
      <th scope="row" class="name" title={row.user.name}>
        {useSession().isAdmin ? <a href={submissions}>{name}</a> : name}
        {isOwn && <span class="muted small"> {row.virtual ? t('(you, virtual)') : t('(you)')}</span>}
      </th>
      <td class="number fit total">{formatPoints(row.score)}</td>
      {rules === 'icpc' && <td class="number fit muted penalty">{row.penalty}</td>}
      {row.cells.map((cell, index) => (
        <td class="cell" data-label={problems[index]?.label}>
          <CellResult cell={cell} rules={rules} />
        </td>
      ))}
    </tr>
  );
}

export function ScoreLegend({ rules }: { rules: Rules }): VNode {
  const entries = {
    ...(hasFirstToSolve(rules) && { 'good first': `★ ${t('First to solve')}` }),
    good: rules === 'icpc' ? t('Solved, at that minute') : t('Full points'),
    ...(rules !== 'icpc' && { warn: t('Some points') }),
    bad: t('Tried'),
    info: rules === 'homework' ? t('Not judged yet') : t('Waiting, or hidden'),
  };
  return (
    <p class="row key muted small">
      {Object.entries(entries).map(([classes, text]) => (
        <span>
          <span class={`mark ${classes}`} />
          {text}
        </span>
      ))}
    </p>
  );
}
