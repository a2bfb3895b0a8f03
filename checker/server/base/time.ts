export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** Times are stored as milliseconds since 1970, and sent as ISO 8601. */
export function formatTime(time: number): string {
  return new Date(time).toISOString();
}
