import type { VNode } from 'preact';
import { useConfirmation } from '../components/action.js';
import { Input, TextArea } from '../components/form.js';
import { Card } from '../components/page.js';
import { useSession } from '../data/session.js';
import { t } from '../i18n/translate.js';
import { type Draft, getFieldLabel } from './draft.js';
import { FileButton } from './file-button.js';
import type { CardProps } from './statement-card.js';

interface FieldProps<Name> {
  readonly name: Name;
  readonly draft: Draft;
  readonly hint: string;
}

function NumberField(props: FieldProps<'timeLimit' | 'memoryLimit' | 'tolerance'> & { own: number | null }): VNode {
  const { name, draft, hint, own } = props;
  return (
    <Input
      label={getFieldLabel(name)}
      hint={hint}
      inputMode={name === 'tolerance' ? 'text' : 'decimal'}
      placeholder={String(own ?? '')}
      value={draft.fields[name]}
      onInput={({ currentTarget }) => draft.set(name, currentTarget.value)}
    />
  );
}

async function readSource(file: File): Promise<string> {
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Error(t('{file} is not UTF-8. Save it as UTF-8.', { file: file.name }));
  }
}

function ProgramField({ name, draft, hint }: FieldProps<'check' | 'solution'>): VNode {
  const { languages } = useSession();
  const [ask, dialog] = useConfirmation();
  const usual = languages.find(({ id }) => id === 'cpp') ?? languages[0];
  const { language = usual?.id ?? '', source = '' } = draft.fields[name] ?? {};
  async function open(file: File): Promise<void> {
    const text = await readSource(file);
    const warning = t('{file} will replace the code that is here now.', { file: file.name });
    if (source.trim() !== '' && !(await ask(t('Replace'), warning))) return;
    const extension = file.name.split('.').at(-1)?.toLowerCase() ?? '';
    const found = languages.find(({ extensions }) => extensions.includes(extension));
    draft.set(name, { language: found?.id ?? language, source: text });
  }
  return (
    <div class="stack tight">
      <TextArea
        label={getFieldLabel(name)}
        hint={hint}
        class="code"
        rows={10}
        spellcheck={false}
        value={source}
        onInput={({ currentTarget }) => draft.set(name, { language, source: currentTarget.value })}
      />
      <div class="row">
        <select
          aria-label={name === 'check' ? t('Language of the checker') : t('Language of the right solution')}
          value={language}
          onInput={({ currentTarget }) => draft.set(name, { language: currentTarget.value, source })}
        >
          {languages.map(({ id, name: title }) => (
            <option value={id}>{title}</option>
          ))}
        </select>
        <FileButton label={name === 'check' ? t('Open a checker') : t('Open a solution')} onChoose={open} />
      </div>
      {dialog}
    </div>
  );
}

export function JudgingCard({ settings: { original, interactive }, draft }: Omit<CardProps, 'refresh'>): VNode {
  const { checker, hasSolution } = original;
  const limitHint = t("For every test. Leave it empty to keep the problem's own.");
  return (
    <Card title={t('Limits and solutions')}>
      <div class="fields">
        <NumberField name="timeLimit" draft={draft} own={original.timeLimit} hint={limitHint} />
        <NumberField name="memoryLimit" draft={draft} own={original.memoryLimit} hint={limitHint} />
        {(checker === null || draft.fields.tolerance !== '') && (
          <NumberField
            name="tolerance"
            draft={draft}
            own={original.tolerance}
            hint={t('For answers with decimals: the absolute or relative error allowed, such as 1e-6.')}
          />
        )}
      </div>
      <div class="columns">
        <ProgramField
          name="solution"
          draft={draft}
          hint={
            hasSolution
              ? t('The problem has one of its own. Another is only verified against the tests.')
              : t('With it, a student who fails gets the smallest failing input. Only admins see it.')
          }
        />
        {(!interactive || draft.fields.check) && (
          <ProgramField
            name="check"
            draft={draft}
            hint={
              checker === null
                ? t(
                    'Only if several outputs are right. A testlib checker, with testlib.h in the zip of tests, or an ICPC output validator.',
                  )
                : t('One that you give here replaces {file}.', { file: checker })
            }
          />
        )}
      </div>
    </Card>
  );
}
