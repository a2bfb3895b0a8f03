/** The times of a contest or a homework, in the admin's time zone. */
import type { VNode } from 'preact';
import type { ContestPlan } from '../../server/api/index.js';
import { DAY, HOUR, MINUTE } from '../../server/base/time.js';
import { type FormValues, Input } from '../components/form.js';
import { t } from '../i18n/translate.js';

type Schedule = Pick<ContestPlan, 'start' | 'minutes' | 'freezeMinutes' | 'lateMinutes' | 'latePenalty'>;

/** Formats a time as the value of a datetime-local input. */
function formatLocalTime(time: number): string {
  return new Date(time - new Date(time).getTimezoneOffset() * MINUTE).toISOString().slice(0, 16);
}

function getTimes({ start, minutes, lateMinutes }: Schedule): Record<'start' | 'deadline' | 'lateDeadline', number> {
  const deadline = Date.parse(start) + Math.round(minutes * MINUTE);
  return { start: Date.parse(start), deadline, lateDeadline: deadline + Math.round(lateMinutes * MINUTE) };
}

/** Reads the inputs of `ContestSchedule` or `HomeworkSchedule`. `initial` is what they were filled with. */
export function readSchedule({ text, has }: FormValues, initial: Schedule | undefined): Schedule {
  const known = initial && getTimes(initial);
  // An input has no seconds, so an unchanged one must keep the original time exactly.
  const readTime = (name: keyof NonNullable<typeof known>): number =>
    known && text(name) === formatLocalTime(known[name]) ? known[name] : new Date(text(name)).getTime();
  const start = new Date(readTime('start')).toISOString();
  const none = { freezeMinutes: 0, lateMinutes: 0, latePenalty: 0 };
  if (!has('deadline'))
    return { ...none, start, minutes: Number(text('minutes')), freezeMinutes: Number(text('freezeMinutes')) };
  const minutes = (readTime('deadline') - readTime('start')) / MINUTE;
  const lateMinutes = text('lateDeadline') === '' ? 0 : (readTime('lateDeadline') - readTime('deadline')) / MINUTE;
  const latePenalty = Number(text('latePenalty'));
  if (minutes <= 0) throw new Error(t('The deadline must be after the start.'));
  if (lateMinutes < 0) throw new Error(t('The late deadline must be after the deadline.'));
  if (latePenalty > 0 && lateMinutes === 0) throw new Error(t('A late penalty needs a late deadline.'));
  return { ...none, start, minutes, lateMinutes, latePenalty };
}

function StartInput({ time }: { time: number }): VNode {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  return (
    <Input
      label={t('Start')}
      name="start"
      type="datetime-local"
      hint={t('In your time zone, {zone}.', { zone })}
      required
      defaultValue={formatLocalTime(time)}
    />
  );
}

export function ContestSchedule({ plan, isFrozen }: { plan?: Schedule; isFrozen?: boolean }): VNode {
  return (
    <div class="fields">
      <StartInput time={plan ? Date.parse(plan.start) : Math.ceil(Date.now() / HOUR) * HOUR} />
      <Input
        label={t('Length in minutes')}
        name="minutes"
        type="number"
        min={0}
        step="any"
        required
        defaultValue={String(plan?.minutes ?? 120)}
      />
      <Input
        label={t('Freeze, in minutes before the end')}
        name="freezeMinutes"
        type="number"
        hint={isFrozen ? t('The freeze has begun, and lasts until you unfreeze.') : t('0 for no freeze.')}
        readOnly={isFrozen}
        min={0}
        step="any"
        defaultValue={String(plan?.freezeMinutes ?? 0)}
      />
    </div>
  );
}

/** A new homework starts now, and is due at the end of the same day next week. */
export function HomeworkSchedule({ plan }: { plan?: Schedule }): VNode {
  const times = plan && getTimes(plan);
  const deadline = times?.deadline ?? new Date(Date.now() + 7 * DAY).setHours(23, 59);
  return (
    <div class="fields">
      <StartInput time={times?.start ?? Date.now()} />
      <Input
        label={t('Deadline')}
        name="deadline"
        type="datetime-local"
        required
        defaultValue={formatLocalTime(deadline)}
      />
      <Input
        label={t('Late deadline')}
        name="lateDeadline"
        type="datetime-local"
        hint={t('Leave it empty to take nothing late.')}
        defaultValue={times && times.lateDeadline > times.deadline ? formatLocalTime(times.lateDeadline) : ''}
      />
      <Input
        label={t('Late penalty in percent')}
        name="latePenalty"
        type="number"
        hint={t('A late submission loses this part of its points.')}
        min={0}
        max={100}
        step="any"
        defaultValue={String(plan?.latePenalty ?? 0)}
      />
    </div>
  );
}
