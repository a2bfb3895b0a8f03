/** The unsaved changes to a problem. They are kept in the browser, so that leaving the page loses nothing. */
import { useEffect, useReducer, useRef } from 'preact/hooks';
import type { EditableValues, ProblemChanges, ProblemProgram, ProblemSettings } from '../../server/api/index.js';
import { useLocalStorage } from '../data/storage.js';
import { t } from '../i18n/translate.js';

/** The values as the form holds them. A number stays text while it is typed. */
export interface Fields extends Record<'title' | 'statement' | 'timeLimit' | 'memoryLimit' | 'tolerance', string> {
  readonly samples: readonly string[];
  readonly check: ProblemProgram | null;
  readonly solution: ProblemProgram | null;
}

export type FieldName = keyof Fields;

/** For each changed field, what was typed, and the saved value that it is to replace. */
type Entries = Partial<Record<FieldName, { readonly typed: Fields[FieldName]; readonly was: unknown }>>;

export interface Draft {
  readonly fields: Fields;
  readonly changed: readonly FieldName[];
  /** The changed fields that have also been saved from elsewhere. */
  readonly conflicts: readonly FieldName[];
  readonly set: <Name extends FieldName>(name: Name, typed: Fields[Name]) => void;
  readonly discard: (names: readonly FieldName[]) => void;
  /** Lets the changes to these fields replace what is saved now. */
  readonly keep: (names: readonly FieldName[], saved: EditableValues) => void;
  readonly toChanges: () => ProblemChanges;
}

export function toFields(values: EditableValues): Fields {
  const { title, statement, timeLimit, memoryLimit, tolerance, samples, check, solution } = values;
  return {
    title: title ?? '',
    statement: statement ?? '',
    timeLimit: String(timeLimit ?? ''),
    memoryLimit: String(memoryLimit ?? ''),
    tolerance: String(tolerance ?? ''),
    samples: samples ?? [],
    check,
    solution,
  };
}

/** An empty field is null, which leaves it to the problem's own files. */
function toValue(name: FieldName, typed: Fields[FieldName]): unknown {
  if (typeof typed !== 'string') return typed && 'source' in typed && typed.source.trim() === '' ? null : typed;
  if (typed.trim() === '') return null;
  if (name === 'title') return typed.trim();
  return name === 'statement' || !Number.isFinite(Number(typed)) ? typed : Number(typed);
}

function isEqual(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

export function getFieldLabel(name: FieldName): string {
  return {
    title: t('Title'),
    statement: t('Statement'),
    timeLimit: t('Time limit (s)'),
    memoryLimit: t('Memory limit (MiB)'),
    tolerance: t('Tolerance'),
    samples: t('Samples'),
    check: t('Checker'),
    solution: t('Right solution'),
  }[name];
}

/** All tabs share one draft, so that typing in one never overwrites what was typed in another. */
export function useDraft({ id, language, values }: ProblemSettings): Draft {
  const [stored, store] = useLocalStorage(`problem-draft/${id}/${language}`);
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  useEffect(() => {
    addEventListener('storage', redraw);
    return () => removeEventListener('storage', redraw);
  }, []);
  const entries = JSON.parse(stored ?? '{}') as Entries;
  // A handler may go on after a request, when more has been typed.
  const latest = useRef(entries);
  latest.current = entries;
  const update = (next: Entries): void => store(JSON.stringify((latest.current = next)));
  const differs = (name: FieldName, saved: EditableValues): boolean => {
    const entry = latest.current[name];
    return entry !== undefined && !isEqual(toValue(name, entry.typed), saved[name]);
  };
  const names = Object.keys(entries) as FieldName[];
  const changed = names.filter((name) => differs(name, values));
  // An entry that changes nothing only keeps its spelling, such as "2." for 2, while the saved value stays.
  const shown = names.filter((name) => changed.includes(name) || isEqual(entries[name]?.was, values[name]));
  const pick = (from: readonly FieldName[], read: (name: FieldName) => unknown): object =>
    Object.fromEntries(from.map((name) => [name, read(name)]));
  return {
    fields: { ...toFields(values), ...pick(shown, (name) => entries[name]?.typed) },
    changed,
    conflicts: changed.filter((name) => !isEqual(entries[name]?.was, values[name])),
    set(name, typed) {
      const was = differs(name, values) ? latest.current[name]?.was : values[name];
      const isRestored = isEqual(typed, toFields(values)[name]);
      update({ ...latest.current, [name]: isRestored ? undefined : { typed, was } });
    },
    discard: (some) => update({ ...latest.current, ...pick(some, () => undefined) }),
    keep(some, saved) {
      const rebase = (name: FieldName): unknown =>
        differs(name, saved) ? { ...latest.current[name], was: saved[name] } : undefined;
      update({ ...latest.current, ...pick(some, rebase) });
    },
    toChanges: () => ({
      ...pick(changed, (name) => toValue(name, entries[name]?.typed ?? '')),
      was: pick(changed, (name) => entries[name]?.was),
      language,
    }),
  };
}
