import type { VNode } from 'preact';
import { languageTag } from '../i18n/locale.js';

const CLOCK = { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' } as const;
const TODAY = new Intl.DateTimeFormat(languageTag, { ...CLOCK, second: '2-digit' });
const ANY_DAY = new Intl.DateTimeFormat(languageTag, { ...CLOCK, year: 'numeric', month: 'short', day: 'numeric' });
const IN_FULL = new Intl.DateTimeFormat(languageTag, { dateStyle: 'full', timeStyle: 'long', hourCycle: 'h23' });

/** A time in the user's time zone. The date is omitted for today, unless `dated` is set. */
export function Time({ at, dated = false }: { at: string; dated?: boolean }): VNode {
  const time = new Date(at);
  const isToday = time.toDateString() === new Date().toDateString();
  return (
    <time dateTime={at} title={IN_FULL.format(time)}>
      {(isToday && !dated ? TODAY : ANY_DAY).format(time)}
    </time>
  );
}
