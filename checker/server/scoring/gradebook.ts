import { setImmediate } from 'node:timers/promises';
import { getMaxPoints } from '../../judge/points.js';
import type { Gradebook, Mark } from '../api/index.js';
import { formatTime } from '../base/time.js';
import type { ProblemLibrary } from '../library/library.js';
import { type Contest, type Contests, getDeadline, getPhase } from '../store/contests.js';
import type { StoredGroup } from '../store/groups.js';
import type { Users } from '../store/users.js';
import type { Board } from './board.js';
import type { Scoreboards } from './scoreboards.js';
import { sumRounded, type Tally } from './tally.js';

interface Sources {
  readonly contests: Contests;
  readonly users: Users;
  readonly library: ProblemLibrary;
  readonly scoreboards: Scoreboards;
}

function toMark({ score, cells }: Tally): Mark {
  const submitted = cells.some(({ tries, pending }) => tries + pending > 0);
  return { score, submitted, late: cells.some(({ late }) => late), pending: cells.some(({ pending }) => pending > 0) };
}

/** It has fewer decimals than the marks, so that their rounding errors do not show in it. */
function sumMarks(marks: readonly (Mark | null)[]): number {
  return Number(sumRounded(marks.map((mark) => mark?.score ?? 0)).toFixed(4));
}

function sumMaxPoints(library: ProblemLibrary, { problems }: Contest): number | null {
  const maxima = problems.map((id) => {
    const served = library.byId(id);
    return served ? getMaxPoints(served.problem) : null;
  });
  return maxima.every((most) => most !== null) ? sumRounded(maxima) : null;
}

/** It reads each homework's board without ranking it, so its cost follows its size. */
export async function buildGradebook(
  { contests, users, library, scoreboards }: Sources,
  group: StoredGroup,
): Promise<Gradebook> {
  const homeworks = contests
    .all()
    .filter(
      (contest) =>
        contest.rules === 'homework' && contest.groups.includes(group.id) && getPhase(contest) !== 'upcoming',
    )
    .sort((a, b) => getDeadline(a) - getDeadline(b));
  const boards: Board['entries'][] = [];
  for (const homework of homeworks) {
    // Let other requests in between boards, which may each have to be built.
    await setImmediate();
    boards.push(scoreboards.getBoard(homework, 'full').entries);
  }
  const rows = users.listByGroup(group.id).flatMap(({ id, name, displayName, role }) => {
    const marks = boards.map((entries) => {
      const entry = entries.get(id);
      return entry ? toMark(entry.tally) : null;
    });
    if (role !== 'contestant' && marks.every((mark) => mark === null)) return [];
    return { user: { name, displayName }, total: sumMarks(marks), marks };
  });
  return {
    group: group.name,
    homeworks: homeworks.map((homework) => ({
      id: homework.id,
      name: homework.name,
      deadline: formatTime(getDeadline(homework)),
      maxScore: sumMaxPoints(library, homework),
    })),
    rows,
  };
}
