/** The times of an event feed, in the formats of the ICPC Contest API. */
import { formatTime, HOUR } from '../base/time.js';
import { type Contest, getFreezeTime } from '../store/contests.js';

/** Such as "1:05:09.250". */
export function formatRelativeTime(ms: number): string {
  const length = Math.abs(ms);
  return `${ms < 0 ? '-' : ''}${Math.floor(length / HOUR)}${formatTime(length).slice(13, 23)}`;
}

/** A moment as the API gives it: by the clock, and from the contest's start. */
export function describeMoment({ start }: Contest, time: number, prefix = ''): Record<string, string> {
  return { [`${prefix}time`]: formatTime(time), [`${prefix}contest_time`]: formatRelativeTime(time - start) };
}

/** The freeze, kept strictly within the contest as the API requires. OI rules freeze all of it. */
export function getFeedFreeze({ rules, start, freeze, end }: Contest): number | undefined {
  if (rules === 'oi') return start + 1;
  return freeze === null || freeze >= end ? undefined : Math.max(freeze, start + 1);
}

/**
 * `finalizedAt` is when the last result came in, if none is pending. The time of a thaw is not stored, so it is given
 * as just after that.
 */
export function describeState(
  contest: Contest,
  finalizedAt: number | undefined,
  now: number,
): Record<string, string | null> {
  const { start, end } = contest;
  const unfrozen = getFreezeTime(contest) >= end;
  const freeze = getFeedFreeze(contest);
  const finalized = finalizedAt === undefined ? undefined : Math.max(finalizedAt, end + 1);
  const format = (time: number | undefined): string | null =>
    time === undefined || time > now ? null : formatTime(time);
  return {
    started: format(start),
    frozen: format(freeze),
    ended: format(end),
    thawed: format(freeze !== undefined && unfrozen ? finalized : undefined),
    finalized: format(finalized),
    end_of_updates: format(unfrozen && finalized !== undefined ? finalized + 1 : undefined),
  };
}
