import type { VNode } from 'preact';
import type { FoundCounterexample } from '../../server/api/index.js';
import { Checkbox } from '../components/form.js';
import { Badge, Notice } from '../components/page.js';
import { Table } from '../components/table.js';
import { TextBlock } from '../components/text-block.js';
import { buildApiUrl } from '../data/request.js';
import { t } from '../i18n/translate.js';
import { SubmissionLink } from '../submission/list.js';
import { VerdictBadge } from '../submission/verdict.js';

const MAX_SHOWN_OUTPUT = 40;

export interface Choice {
  readonly isChosen: boolean;
  readonly subtask: string | undefined;
}

/** Only an input that is known to be valid, in a known subtask, is chosen without the admin. */
export function getDefaultChoice({ validity, subtask, subtasks }: FoundCounterexample): Choice {
  return {
    isChosen: validity !== 'inferred' && (subtasks.length === 0 || subtask !== null),
    subtask: subtask ?? undefined,
  };
}

function Validity({ found: { validity, format } }: { found: FoundCounterexample }): VNode {
  if (validity === 'validator') return <p>{t("The problem's validator accepts this input.")}</p>;
  if (validity === 'format') return <p>{t("This input comes from the problem's own format or generators.")}</p>;
  return (
    <Notice tone="warn">
      {t(
        'Only a format that was guessed from the tests allows this input. Check it against the statement before you add it.',
      )}{' '}
      {format !== null && <code>{format}</code>}
    </Notice>
  );
}

interface CounterexampleProps {
  readonly contest: string;
  readonly title: string;
  readonly found: FoundCounterexample;
  readonly choice: Choice;
  readonly onChange: (choice: Choice) => void;
}

function Decision({ found, choice, onChange }: Omit<CounterexampleProps, 'contest' | 'title'>): VNode {
  const { state, validity, subtask, subtasks } = found;
  if (state === 'added')
    return (
      <p>
        <Badge tone="good">{t('Added as a test')}</Badge>
      </p>
    );
  if (state === 'outdated')
    return <p class="muted">{t('The problem has changed since the search, so search again.')}</p>;
  if (state === 'unanswered')
    return <p class="muted">{t('The right solution gave no answer, so this cannot be a test.')}</p>;
  if (state === 'no-subtask')
    return <p class="muted">{t("No subtask can take a test without changing the problem's points.")}</p>;
  return (
    <div class="row">
      <Checkbox checked={choice.isChosen} onChange={(isChosen) => onChange({ ...choice, isChosen })}>
        {validity === 'inferred' ? t('The statement allows this input: add it as a test') : t('Add it as a test')}
      </Checkbox>
      {subtasks.length > 0 && (
        <select
          aria-label={t('Subtask')}
          value={choice.subtask ?? ''}
          onInput={({ currentTarget }) => onChange({ ...choice, subtask: currentTarget.value || undefined })}
        >
          {subtask === null && <option value="">{t('Choose a subtask that allows it')}</option>}
          {subtasks.map((name) => (
            <option value={name}>{name}</option>
          ))}
        </select>
      )}
    </div>
  );
}

export function CounterexampleView({ contest, title, found, choice, onChange }: CounterexampleProps): VNode {
  const { id, input, isCut, expected, submissions } = found;
  const url = buildApiUrl('GET /api/v1/contests/:contest/stress-search/:id/input', { params: { contest, id } });
  const shorten = (text: string): string =>
    text.length > MAX_SHOWN_OUTPUT ? `${text.slice(0, MAX_SHOWN_OUTPUT)}…` : text;
  return (
    <article class="stack tight found">
      <h3>{title}</h3>
      <div class="columns">
        <TextBlock label={t('Input')} text={input} />
        <TextBlock label={t('Right answer')} text={expected} />
      </div>
      {isCut && (
        <a href={url} download>
          {t('The input is cut. Download all of it.')}
        </a>
      )}
      <Table
        label={t('Submissions that fail on it')}
        rows={submissions}
        getKey={(row) => row.id}
        columns={[
          { title: t('Id'), class: 'fit', cell: (row) => <SubmissionLink id={row.id} /> },
          { title: t('Who'), class: 'main', cell: ({ user }) => user.displayName },
          { title: t('Output'), class: 'wide-only', cell: ({ got }) => <code>{shorten(got.trim())}</code> },
          { title: t('Verdict'), cell: (row) => <VerdictBadge of={row} /> },
        ]}
      />
      <Validity found={found} />
      <Decision found={found} choice={choice} onChange={onChange} />
    </article>
  );
}
