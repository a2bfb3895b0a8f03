import { KIB, MIB } from '../../base/limits.js';
import { t } from '../i18n/translate.js';

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function formatMilliseconds(ms: number | null): string {
  return ms === null ? '' : t('{count} ms', { count: Math.round(ms) });
}

export function formatMemory(memoryKb: number | null): string {
  return memoryKb === null ? '' : `${(memoryKb / KIB).toFixed(1)} MiB`;
}

export function formatBytes(bytes: number): string {
  return bytes < MIB ? `${(bytes / KIB).toFixed(1)} KiB` : `${(bytes / MIB).toFixed(1)} MiB`;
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
  const days = Math.floor(minutes / 1440);
  const hours = Math.floor(minutes / 60) % 24;
  const parts = [
    days > 0 && t('{count} d', { count: days }),
    hours > 0 && t('{count} h', { count: hours }),
    minutes % 60 > 0 && t('{count} min', { count: minutes % 60 }),
  ];
  return parts.filter(Boolean).join(' ') || t('{count} s', { count: Math.round(ms / 1000) });
}

/** Formats a countdown such as "1:05:09" or "3 d 1:05:09". */
export function formatCountdown(ms: number): string {
  const time = new Date(Math.max(0, ms));
  const days = Math.floor(time.getTime() / 86_400_000);
  const clock = `${time.getUTCHours()}${time.toISOString().slice(13, 19)}`;
  return days > 0 ? `${t('{count} d', { count: days })} ${clock}` : clock;
}

/** Converts a name to an id for URLs. The result is empty if the name has no Latin letter or digit. */
export function slugify(name: string): string {
  return (name.toLowerCase().match(/[a-z0-9][a-z0-9_]*/g) ?? []).join('-');
}
