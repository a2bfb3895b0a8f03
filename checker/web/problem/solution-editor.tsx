import type { TargetedEvent, VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { Problem } from '../../server/api/index.js';
import { useSession } from '../data/session.js';
import { useLocalStorage, useStoragePrefix } from '../data/storage.js';
import { Code } from '../editor/code.js';
import { useAsyncAction } from '../components/action.js';
import { Checkbox, TextArea } from '../components/form.js';
import { ErrorNotice, Notice } from '../components/page.js';
import { RecentSubmissions } from '../submission/list.js';
import { KeepInView, LatestSubmission } from '../submission/outcome.js';
import { RunOutcome } from '../submission/run.js';
import { t } from '../i18n/translate.js';
import { type Attempts, useAttempts } from './attempt.js';
import { type Draft, useDraft } from './draft.js';
import { OtherDrafts } from './other-drafts.js';

interface Props {
  readonly problem: Problem;
  readonly contest?: string;
}

function Toolbar({ draft, onFile }: { draft: Draft; onFile: (file: File) => void }): VNode {
  const picker = useRef<HTMLInputElement>(null);
  function pick({ currentTarget }: TargetedEvent<HTMLInputElement>): void {
    const file = currentTarget.files?.[0];
    if (file) onFile(file);
    // Reset the input, so that choosing the same file again fires a change event.
    currentTarget.value = '';
  }
  return (
    <div class="row apart">
      <select
        aria-label={t('Language')}
        value={draft.language}
        onInput={({ currentTarget }) => draft.setLanguage(currentTarget.value)}
      >
        {useSession().languages.map(({ id, name }) => (
          <option value={id}>{name}</option>
        ))}
      </select>
      <button onClick={() => picker.current?.click()}>{t('Open a file')}</button>
      <input ref={picker} type="file" hidden onChange={pick} />
    </div>
  );
}

function LatestAttempt({
  attempts: { latest, isFresh, isSending },
  source,
}: {
  attempts: Attempts;
  source: string;
}): VNode | null {
  if (isSending)
    return (
      <p class="muted waiting" role="status">
        {t('Sending…')}
      </p>
    );
  if (!latest) return null;
  return (
    <KeepInView isActive={isFresh}>
      {latest.kind === 'failure' && <Notice tone="bad">{latest.message}</Notice>}
      {latest.kind === 'run' && <RunOutcome id={latest.id} />}
      {latest.kind === 'submission' && <LatestSubmission id={latest.id} editorSource={source} />}
    </KeepInView>
  );
}

function SolutionForm({ problem, contest }: Props): VNode {
  const draft = useDraft(problem.id);
  const attempts = useAttempts(problem.id, contest);
  const { runAction, error } = useAsyncAction();
  const [input = problem.samples[0]?.input ?? '', setInput] = useLocalStorage(`input/${problem.id}`);
  const [inputKind, setInputKind] = useLocalStorage(`input-kind/${problem.id}`);
  const usesInput = inputKind === 'own' && !problem.interactive;
  const submit = (): void => attempts.submit(draft);

  return (
    <section class="stack" aria-label={t('Your solution')}>
      <div class="stack tight">
        <Toolbar draft={draft} onFile={(file) => runAction(() => draft.open(file))} />
        <Code text={draft.source} language={draft.language} editing={{ onChange: draft.setSource, onSubmit: submit }} />
        <p class="muted small wide-only">{t('Ctrl+Enter submits. Esc, then Tab, leaves the editor.')}</p>
        <OtherDrafts draft={draft} />
        {!draft.isSaved && (
          <Notice tone="warn">{t('This browser has no room for the draft, so a reload would lose it.')}</Notice>
        )}
        {draft.source.includes('\ufffd') && (
          <Notice tone="warn">
            {t('The file was not UTF-8, so some letters became �. That is harmless in comments.')}
          </Notice>
        )}
        <div class="row">
          <button class="primary" aria-disabled={attempts.isSending} onClick={submit}>
            {t('Submit')}
          </button>
          <button aria-disabled={attempts.isSending} onClick={() => attempts.run(draft, usesInput ? input : null)}>
            {usesInput ? t('Run on my input') : t('Run on the samples')}
          </button>
          {!problem.interactive && (
            <Checkbox checked={usesInput} onChange={(isChecked) => setInputKind(isChecked ? 'own' : 'samples')}>
              {t('Use my own input')}
            </Checkbox>
          )}
        </div>
        {usesInput && (
          <TextArea
            label={t('Your input')}
            class="code"
            spellcheck={false}
            value={input}
            onInput={({ currentTarget }) => setInput(currentTarget.value)}
          />
        )}
        <ErrorNotice error={error} />
      </div>
      <LatestAttempt attempts={attempts} source={draft.source} />
      <RecentSubmissions problem={problem.id} contest={contest} />
    </section>
  );
}

/** The editor with its Run and Submit buttons. The key resets the undo history when the problem or account changes. */
export function SolutionEditor(props: Props): VNode {
  return <SolutionForm key={useStoragePrefix() + props.problem.id} {...props} />;
}
