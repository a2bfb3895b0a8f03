import type { VNode } from 'preact';

const CLOCK = { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' } as const;
const TODAY = new Intl.DateTimeFormat(undefined, { ...CLOCK, second: '2-digit' });
const ANY_DAY = new Intl.DateTimeFormat(undefined, { ...CLOCK, year: 'numeric', month: 'short', day: 'numeric' });

/** A time in the user's time zone. The date is omitted for today, unless `dated` is set. */
export function Time({ at, dated = false }: { at: string; dated?: boolean }): VNode {
  const time = new Date(at);
  const isToday = time.toDateString() === new Date().toDateString();
  return (
    <time dateTime={at} title={time.toString()}>
      {(isToday && !dated ? TODAY : ANY_DAY).format(time)}
    </time>
  );
}
