import { KIB } from '../../base/limits.js';

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function formatMilliseconds(ms: number | null): string {
  return ms === null ? '' : `${Math.round(ms)} ms`;
}

export function formatMemory(memoryKb: number | null): string {
  return memoryKb === null ? '' : `${(memoryKb / KIB).toFixed(1)} MiB`;
}

export function formatPoints(score: number): string {
  return String(Number(score.toFixed(2)));
}

export function formatPointsOutOf(score: number, maxScore: number | null): string {
  return maxScore === null ? formatPoints(score) : `${formatPoints(score)}/${formatPoints(maxScore)}`;
}

/** Formats a duration such as "2 h 30 min". */
export function formatDuration(ms: number): string {
  const minutes = Math.round(ms / 60_000);
  const parts = { d: Math.floor(minutes / 1440), h: Math.floor(minutes / 60) % 24, min: minutes % 60 };
  const words = Object.entries(parts).flatMap(([unit, count]) => (count > 0 ? `${count} ${unit}` : []));
  return words.join(' ') || `${Math.round(ms / 1000)} s`;
}

/** Formats a countdown such as "1:05:09" or "3 d 1:05:09". */
export function formatCountdown(ms: number): string {
  const time = new Date(Math.max(0, ms));
  const days = Math.floor(time.getTime() / 86_400_000);
  return `${days > 0 ? `${days} d ` : ''}${time.getUTCHours()}${time.toISOString().slice(13, 19)}`;
}

/** Converts a name to an id for URLs. The result is empty if the name has no Latin letter or digit. */
export function slugify(name: string): string {
  return (name.toLowerCase().match(/[a-z0-9][a-z0-9_]*/g) ?? []).join('-');
}
