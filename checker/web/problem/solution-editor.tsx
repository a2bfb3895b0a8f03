import type { TargetedEvent, VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Problem } from '../../server/api/index.js';
import { callApi } from '../data/request.js';
import { useSession } from '../data/session.js';
import { useStoragePrefix } from '../data/storage.js';
import { Code } from '../editor/code.js';
import { useAsyncAction } from '../components/action.js';
import { Checkbox, TextArea } from '../components/form.js';
import { ErrorNotice, Notice } from '../components/page.js';
import { RecentSubmissions } from '../submission/list.js';
import { LatestSubmission } from '../submission/outcome.js';
import { RunOutcome } from '../submission/run.js';
import { type Draft, useDraft } from './draft.js';
import { useIdempotency } from './idempotency.js';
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
        aria-label="Language"
        value={draft.language}
        onInput={({ currentTarget }) => draft.setLanguage(currentTarget.value)}
      >
        {useSession().languages.map(({ id, name }) => (
          <option value={id}>{name}</option>
        ))}
      </select>
      <button onClick={() => picker.current?.click()}>Open a file</button>
      <input ref={picker} type="file" hidden onChange={pick} />
    </div>
  );
}

function SolutionForm({ problem, contest }: Props): VNode {
  const sendOnce = useIdempotency();
  const draft = useDraft(problem.id);
  const { runAction, isBusy, error } = useAsyncAction();
  const [input, setInput] = useState(problem.samples[0]?.input ?? '');
  const [usesInput, setUsesInput] = useState(false);
  const [latest, setLatest] = useState<{ kind: 'run' | 'submission'; id: number }>();

  function send(kind: 'run' | 'submission'): void {
    runAction(async () => {
      if (draft.source.trim() === '') throw new Error('Write a solution first, or open a file.');
      const program = { problem: problem.id, language: draft.language, source: draft.source };
      const body = { ...program, contest };
      const { id } = await (kind === 'run'
        ? callApi('POST /api/v1/runs', { body: { ...program, input: usesInput ? input : null } })
        : sendOnce(body, (key) => callApi('POST /api/v1/submissions', { body, headers: { 'Idempotency-Key': key } })));
      setLatest({ kind, id });
    });
  }

  return (
    <section class="stack" aria-label="Your solution">
      <div class="stack tight">
        <Toolbar draft={draft} onFile={(file) => runAction(() => draft.open(file))} />
        <Code
          text={draft.source}
          language={draft.language}
          editing={{ onChange: draft.setSource, onSubmit: () => send('submission') }}
        />
        <p class="muted small wide-only">Ctrl+Enter submits. Esc, then Tab, leaves the editor.</p>
        <OtherDrafts draft={draft} />
        {!draft.isSaved && (
          <Notice tone="warn">This browser has no room for the draft, so a reload would lose it.</Notice>
        )}
        {draft.source.includes('\ufffd') && (
          <Notice tone="warn">The file was not UTF-8, so some letters became �. That is harmless in comments.</Notice>
        )}
        <div class="row">
          <button class="primary" aria-disabled={isBusy} onClick={() => send('submission')}>
            Submit
          </button>
          <button aria-disabled={isBusy} onClick={() => send('run')}>
            {usesInput ? 'Run on my input' : 'Run on the samples'}
          </button>
          {!problem.interactive && (
            <Checkbox checked={usesInput} onChange={setUsesInput}>
              Use my own input
            </Checkbox>
          )}
        </div>
        {usesInput && (
          <TextArea
            label="Your input"
            class="code"
            spellcheck={false}
            value={input}
            onInput={({ currentTarget }) => setInput(currentTarget.value)}
          />
        )}
        <ErrorNotice error={error} />
      </div>
      {latest?.kind === 'run' && <RunOutcome key={latest.id} id={latest.id} />}
      {latest?.kind === 'submission' && <LatestSubmission key={latest.id} id={latest.id} />}
      <RecentSubmissions problem={problem.id} contest={contest} />
    </section>
  );
}

/** The editor with its Run and Submit buttons. The key resets the undo history when the problem or account changes. */
export function SolutionEditor(props: Props): VNode {
  return <SolutionForm key={useStoragePrefix() + props.problem.id} {...props} />;
}
