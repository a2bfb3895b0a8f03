import type { VNode } from 'preact';
import type { Gradebook, Mark } from '../../server/api/index.js';
import { formatPoints } from '../components/format.js';
import { Empty } from '../components/page.js';
import { buildPath } from '../data/paths.js';
import { buildQuery } from '../data/request.js';
import { rich, t } from '../i18n/translate.js';
import { useSession } from '../data/session.js';

interface MarkProps {
  readonly mark: Mark;
  readonly homework: Gradebook['homeworks'][number];
  readonly user: string;
}

/** It links to the student's submissions. */
function MarkCell({
  mark: { score, submitted, late, pending },
  homework: { id, deadline, maxScore },
  user,
}: MarkProps): VNode {
  const isDue = Date.parse(deadline) <= Date.now() + useSession().skewMs;
  if (!submitted) return <small class="muted">{isDue ? t('Missing') : t('Not yet')}</small>;
  const partialTone = score > 0 ? 'warn' : 'bad';
  const tone = maxScore !== null && score >= maxScore ? 'good' : partialTone;
  return (
    <a class={`mark ${pending ? 'info' : tone}`} href={buildPath('contests', id, 'submissions') + buildQuery({ user })}>
      {formatPoints(score)}
      {(pending || late) && <small>{pending ? t('pending') : t('late')}</small>}
    </a>
  );
}

export function GradebookTable({ gradebook: { homeworks, rows } }: { gradebook: Gradebook }): VNode {
  if (homeworks.length === 0) {
    return (
      <Empty>
        {rich('The gradebook starts with the first <link>homework</link> for this group.', {
          link: (text) => <a href="/admin/new-homework">{text}</a>,
        })}
      </Empty>
    );
  }
  return (
    <div class="table scoreboard gradebook" role="region" aria-label={t('Gradebook')} tabIndex={0}>
      <table>
        <thead>
          <tr>
            <th scope="col" class="name">
              {t('Student')}
            </th>
            <th scope="col" class="number">
              {t('Total')}
            </th>
            {homeworks.map(({ id, name, maxScore }) => (
              <th scope="col" class="cell">
                <a href={buildPath('contests', id, 'scoreboard')}>{name}</a>
                {maxScore !== null && <small>{t('out of {points}', { points: formatPoints(maxScore) })}</small>}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ user, total, marks }) => (
            <tr key={user.name}>
              <th scope="row" class="name" title={user.name}>
                <bdi>{user.displayName}</bdi>
              </th>
              <td class="number fit total">{formatPoints(total)}</td>
              {homeworks.map((homework, index) => {
                const mark = marks[index];
                return <td class="cell">{mark && <MarkCell mark={mark} homework={homework} user={user.name} />}</td>;
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
