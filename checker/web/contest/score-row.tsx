import type { VNode } from 'preact';
import type { ScoreboardCell, ScoreboardRow, Rules } from '../../server/api/index.js';
import { formatPoints } from '../components/format.js';

function formatTries(count: number): string {
  return count === 1 ? '1 try' : `${count} tries`;
}

/** Each state has its own text as well as its own colour, for accessibility. */
function CellResult({ cell, rules }: { cell: ScoreboardCell; rules: Rules }): VNode | null {
  const { tries, pending, solvedAt, score, first } = cell;
  if (tries + pending === 0) return null;
  const isSolved = solvedAt !== null;
  const isPending = pending > 0 && !isSolved;
  const failedTone = score > 0 ? 'warn' : 'bad';
  const unsolvedTone = isPending ? 'info' : failedTone;
  const unsolvedSign = isPending ? '?' : '✗';
  return (
    <span class={`mark ${isSolved ? 'good' : unsolvedTone} ${first ? 'first' : ''}`}>
      <span>
        {first && (
          <span role="img" aria-label="First to solve">
            ★
          </span>
        )}
        {rules === 'ioi' && tries > 0 ? formatPoints(score) : (solvedAt ?? unsolvedSign)}
      </span>
      <small>{pending > 0 && tries > 0 ? `${tries} + ${formatTries(pending)}` : formatTries(tries + pending)}</small>
    </span>
  );
}

export function ScoreRow({ row, rules, isOwn }: { row: ScoreboardRow; rules: Rules; isOwn: boolean }): VNode {
  return (
    <tr class={isOwn ? 'own' : undefined}>
      <td class="number fit muted">{row.rank}</td>
      <th scope="row" class="name" title={row.user.name}>
        <bdi>{row.user.displayName}</bdi>
        {isOwn && <span class="muted small"> (you)</span>}
      </th>
      <td class="number fit total">{formatPoints(row.score)}</td>
      {rules === 'icpc' && <td class="number fit muted">{row.penalty}</td>}
      {row.cells.map((cell) => (
        <td class="cell">
          <CellResult cell={cell} rules={rules} />
        </td>
      ))}
    </tr>
  );
}

export function ScoreLegend({ rules }: { rules: Rules }): VNode {
  const entries = {
    'good first': '★ First to solve',
    good: rules === 'icpc' ? 'Solved, at that minute' : 'Full points',
    ...(rules === 'ioi' && { warn: 'Some points' }),
    bad: 'Tried',
    info: 'Waiting, or hidden by the freeze',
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
