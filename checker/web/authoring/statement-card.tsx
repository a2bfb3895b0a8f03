import type { VNode } from 'preact';
import { useCallback, useEffect, useRef, useState } from 'preact/hooks';
import { chooseUnusedName } from '../../base/unused-name.js';
import type { ProblemSettings, ProblemText } from '../../server/api/index.js';
import { ActionButton } from '../components/action.js';
import { Input, TextArea } from '../components/form.js';
import { Card, Empty, Notice } from '../components/page.js';
import { buildApiUrl, callApi } from '../data/request.js';
import { t } from '../i18n/translate.js';
import { Prose } from '../text/prose.js';
import { type Draft, getFieldLabel } from './draft.js';
import { FileButton } from './file-button.js';

const PREVIEW_DELAY_MS = 200;
/** With a list of files, the preview marks an unknown image as missing, and asks the server for nothing. */
const NO_FILES: ProblemText['files'] = [];

export interface CardProps {
  readonly settings: ProblemSettings;
  readonly draft: Draft;
  /** Fetches the settings again. */
  readonly refresh: () => Promise<unknown>;
}

function Preview({ settings: { id, language, images }, source }: { settings: ProblemSettings; source: string }): VNode {
  const [shown, setShown] = useState(source);
  useEffect(() => {
    const timer = setTimeout(() => setShown(source), PREVIEW_DELAY_MS);
    return () => clearTimeout(timer);
  }, [source]);
  const resolveImage = useCallback(
    (path: string) => {
      const { name } =
        images.find((image) =>
          [image.name, encodeURI(image.name)].includes(
            path.replace(/^\.\//, '').replace(/^file:\/\//, 'additional_file/'),
          ),
        ) ?? {};
      if (name === undefined) return undefined;
      return buildApiUrl('GET /api/v1/problems/:problem/image', { params: { problem: id }, query: { name } });
    },
    [JSON.stringify(images)],
  );
  const url = `/api/v1/problems/${encodeURIComponent(id)}/files/statement/${language}/`;
  return (
    <section class="preview" aria-label={t('Preview')}>
      {shown.trim() === '' ? (
        <Empty>{t('The preview appears here.')}</Empty>
      ) : (
        <Prose text={{ language, kind: 'markdown', source: shown, url, files: NO_FILES }} resolveImage={resolveImage} />
      )}
    </section>
  );
}

/** A name that needs no escaping in Markdown, and replaces no other image. */
function nameImage(file: File, { images }: ProblemSettings): string {
  const [, stem = '', extension = ''] = /^(.*?)(\.\w+)?$/s.exec(file.name) ?? [];
  const plain = (stem.match(/[\p{L}\p{N}]+/gu) ?? ['image']).join('-').slice(0, 48);
  return chooseUnusedName(plain, (other) => images.some(({ name }) => name === other + extension)) + extension;
}

export function StatementCard({ settings, draft, refresh }: CardProps): VNode {
  const { id: problem, original, images } = settings;
  const { title, statement } = draft.fields;
  const host = useRef<HTMLDivElement>(null);
  async function addImage(file: File): Promise<void> {
    const name = nameImage(file, settings);
    await callApi('PUT /api/v1/problems/:problem/image', { params: { problem }, query: { name }, upload: file });
    await refresh();
    const { value = '', selectionEnd = 0 } = host.current?.querySelector('textarea') ?? {};
    const at = selectionEnd || value.length;
    if (host.current) draft.set('statement', `${value.slice(0, at)}\n\n![](${name})\n${value.slice(at)}`);
  }
  async function removeImage(name: string): Promise<void> {
    await callApi('DELETE /api/v1/problems/:problem/image', { params: { problem }, query: { name } });
    await refresh();
  }
  const unused = images.filter(({ name, uploaded }) => uploaded && !statement.includes(name));
  const isOtherKind = original.statementKind !== null && original.statementKind !== 'markdown';
  return (
    <Card title={t('Title and statement')}>
      <Input
        label={getFieldLabel('title')}
        value={title}
        maxLength={100}
        onInput={({ currentTarget }) => draft.set('title', currentTarget.value)}
      />
      {isOtherKind && (
        <Notice>
          {t("The package's statement is not in Markdown. One that you write here is shown in its place.")}
        </Notice>
      )}
      <div class="columns">
        <div class="stack tight" ref={host}>
          <TextArea
            label={getFieldLabel('statement')}
            hint={t('Markdown, with formulas between $ signs. The samples are shown below it.')}
            class="code"
            rows={16}
            value={statement}
            onInput={({ currentTarget }) => draft.set('statement', currentTarget.value)}
          />
          <div class="row">
            <FileButton label={t('Add an image')} accept=".png,.jpg,.jpeg,.gif,.webp,.svg" onChoose={addImage} />
          </div>
          {unused.map(({ name }) => (
            <div class="row small" key={name}>
              {t('The statement does not show {name}.', { name })}
              <ActionButton label={t('Remove')} run={() => removeImage(name)} />
            </div>
          ))}
        </div>
        <Preview settings={settings} source={statement} />
      </div>
    </Card>
  );
}
