import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { MAX } from '../../base/limits.js';
import type { ProblemSettings } from '../../server/api/index.js';
import { ActionButton, useAsyncAction } from '../components/action.js';
import { ErrorNotice, Notice, type WithChildren } from '../components/page.js';
import { TextBlock } from '../components/text-block.js';
import { callApi, RequestError } from '../data/request.js';
import { t } from '../i18n/translate.js';
import { type Draft, type FieldName, getFieldLabel, toFields } from './draft.js';

interface SaveBarProps extends WithChildren {
  readonly settings: ProblemSettings;
  readonly draft: Draft;
  readonly refresh: () => Promise<ProblemSettings>;
}

function Conflict({ name, settings: { values }, draft }: Omit<SaveBarProps, 'refresh'> & { name: FieldName }): VNode {
  const saved = toFields(values)[name] ?? '';
  const text = typeof saved === 'string' ? saved : 'source' in saved ? saved.source : saved.join(', ');
  return (
    <div class="stack tight">
      <Notice tone="warn">
        <div class="row apart">
          {t('"{field}" was saved from elsewhere while you were changing it.', { field: getFieldLabel(name) })}
          <div class="row">
            <button onClick={() => draft.keep([name], values)}>{t('Keep mine')}</button>
            <button onClick={() => draft.discard([name])}>{t('Take theirs')}</button>
          </div>
        </div>
      </Notice>
      <TextBlock label={t('Theirs')} text={text} wraps />
    </div>
  );
}

/** Says what is wrong in the form's own words, before the server would in the API's. */
function findMistake({ fields }: Draft): string | undefined {
  const numbers = ['timeLimit', 'memoryLimit', 'tolerance'] as const;
  const name = numbers.find((one) => !Number.isFinite(Number(fields[one])));
  if (name) return t('"{field}" must be a number, with a point for decimals.', { field: getFieldLabel(name) });
  const isOutside = (typed: string, most: number): boolean =>
    typed.trim() !== '' && (Number(typed) <= 0 || Number(typed) > most);
  if (isOutside(fields.timeLimit, MAX.timeSeconds))
    return t('The time limit is in seconds, and must be above 0 and at most {most}.', { most: MAX.timeSeconds });
  if (isOutside(fields.memoryLimit, MAX.memoryMib) || !Number.isInteger(Number(fields.memoryLimit)))
    return t('The memory limit is in MiB, and must be a whole number from 1 to {most}.', { most: MAX.memoryMib });
  return Number(fields.tolerance) < 0 ? t('The tolerance cannot be negative.') : undefined;
}

export function SaveBar({ settings, draft, refresh, children }: SaveBarProps): VNode {
  const { runAction, isBusy, error } = useAsyncAction();
  const [hasSaved, setSaved] = useState(false);
  const { changed, conflicts } = draft;
  const maySave = changed.length > 0 && conflicts.length === 0;
  async function save(): Promise<void> {
    const mistake = findMistake(draft);
    if (mistake) throw new Error(mistake);
    try {
      await callApi('PATCH /api/v1/problems/:problem', { params: { problem: settings.id }, body: draft.toChanges() });
    } catch (failure) {
      // The fresh settings show the conflict.
      if (!(failure instanceof RequestError && failure.status === 409)) throw failure;
      await refresh();
      return;
    }
    draft.keep(changed, (await refresh()).values);
    setSaved(true);
  }
  return (
    <div class="save-bar card stack tight">
      {conflicts.map((name) => (
        <Conflict key={name} name={name} settings={settings} draft={draft} />
      ))}
      <ErrorNotice error={changed.length > 0 ? error : undefined} />
      {children}
      <div class="row">
        <button class="primary" aria-disabled={isBusy || !maySave} onClick={() => maySave && runAction(save)}>
          {t('Save')}
        </button>
        {changed.length > 0 && (
          <ActionButton
            label={t('Discard')}
            warning={t('What you have changed since the last save will be lost.')}
            run={() => Promise.resolve(changed).then(draft.discard)}
          />
        )}
        <span class="muted small" role="status">
          {changed.length > 0 ? t('Not saved yet. This browser keeps your changes.') : hasSaved && t('Saved.')}
        </span>
      </div>
    </div>
  );
}
