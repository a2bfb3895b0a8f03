import type { VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import { useState } from 'preact/hooks';
import { LOCALES } from '../../i18n/message.js';
import type { ProblemSettings } from '../../server/api/index.js';
import { ActionButton } from '../components/action.js';
import { Toggle } from '../components/form.js';
import { Card, Heading, Loaded, Notice } from '../components/page.js';
import { buildPath } from '../data/paths.js';
import { callApi } from '../data/request.js';
import { useResource } from '../data/resource.js';
import { locale } from '../i18n/locale.js';
import { t } from '../i18n/translate.js';
import { pickTitle } from '../text/reading-language.js';
import { type Draft, useDraft } from './draft.js';
import { JudgingCard } from './judging-card.js';
import { SaveBar } from './save-bar.js';
import { StatementCard } from './statement-card.js';
import { TestsCard } from './tests-card.js';
import { VerificationCard } from './verification.js';

interface EditorProps {
  readonly settings: ProblemSettings;
  readonly refresh: () => Promise<ProblemSettings>;
  readonly setLanguage: (language: string) => void;
  readonly rejudgeButton: VNode;
}

function nameLanguage(code: string): string {
  // A package may call a language anything, and `of` throws for what is not a code.
  return (/^[a-z]{2,3}$/.test(code) ? new Intl.DisplayNames(locale, { type: 'language' }).of(code) : undefined) ?? code;
}

function RemoveCard({ id, draft }: { id: string; draft: Draft }): VNode {
  const { route } = useLocation();
  async function remove(): Promise<void> {
    await callApi('DELETE /api/v1/problems/:problem', { params: { problem: id } });
    // Another problem may take the id.
    draft.discard(draft.changed);
    route(buildPath('admin', 'problems'));
  }
  return (
    <Card title={t('Remove')}>
      <p class="muted">{t('A problem is kept while a contest has it, and once a contestant has submitted it.')}</p>
      <div class="row">
        <ActionButton
          label={t('Remove the problem')}
          warning={t("Its statement, its tests and the admins' submissions to it will be lost.")}
          run={remove}
        />
      </div>
    </Card>
  );
}

function Editor({ settings, refresh, setLanguage, rejudgeButton }: EditorProps): VNode {
  const { id, language, languages, practice, outdatedVerdicts } = settings;
  const draft = useDraft(settings);
  const shared = { settings, draft, refresh };
  async function setPractice(isOn: boolean): Promise<void> {
    await callApi('PATCH /api/v1/problems/:problem', { params: { problem: id }, body: { practice: isOn } });
    await refresh();
  }
  return (
    <>
      <Heading title={pickTitle(settings, language)}>
        <Toggle isOn={practice} save={setPractice}>
          {t('Open for practice')}
        </Toggle>
        <select
          aria-label={t('Language of the title and statement')}
          value={language}
          disabled={draft.changed.length > 0}
          onInput={({ currentTarget }) => setLanguage(currentTarget.value)}
        >
          {[...new Set([...languages, ...LOCALES])].map((code) => (
            <option value={code}>{nameLanguage(code)}</option>
          ))}
        </select>
        <a class="button" href={buildPath('problems', id)}>
          {t('View the problem')}
        </a>
      </Heading>
      <VerificationCard settings={settings} refresh={refresh} />
      <StatementCard {...shared} />
      <TestsCard {...shared} />
      <JudgingCard settings={settings} draft={draft} />
      {settings.uploaded && <RemoveCard id={id} draft={draft} />}
      <SaveBar {...shared}>
        {outdatedVerdicts > 0 && (
          <Notice tone="warn">
            <div class="row apart">
              {t(
                'The problem has changed in a way that can change verdicts. {count, plural, one {# submission was} other {# submissions were}} judged before that.',
                { count: outdatedVerdicts },
              )}
              {rejudgeButton}
            </div>
          </Notice>
        )}
      </SaveBar>
    </>
  );
}

/** A problem's admin page. */
export function ProblemEditor({ id, rejudgeButton }: { id: string; rejudgeButton: VNode }): VNode {
  const [language, setLanguage] = useState<string>();
  const parts = { params: { problem: id }, query: { language } };
  const resource = useResource('GET /api/v1/problems/:problem/settings', parts, ({ type }) => type === 'queue');
  async function refresh(): Promise<ProblemSettings> {
    const settings = await callApi('GET /api/v1/problems/:problem/settings', parts);
    resource.set(settings);
    return settings;
  }
  return (
    <Loaded from={resource}>
      {(settings) => (
        <Editor settings={settings} refresh={refresh} setLanguage={setLanguage} rejudgeButton={rejudgeButton} />
      )}
    </Loaded>
  );
}
