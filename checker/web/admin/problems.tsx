import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ProblemSummary, Reply } from '../../server/api/index.js';
import { NewProblemButton } from '../authoring/new-problem.js';
import { ProblemEditor } from '../authoring/problem-editor.js';
import { VerificationBadges } from '../authoring/verification.js';
import { buildPath } from '../data/paths.js';
import { callApi } from '../data/request.js';
import { useResource } from '../data/resource.js';
import { useConfirmation } from '../components/action.js';
import { type FormValues, Form, Input, Toggle } from '../components/form.js';
import { slugify } from '../components/format.js';
import { Card, Loaded, Notice } from '../components/page.js';
import { Table } from '../components/table.js';
import { rich, t } from '../i18n/translate.js';
import { pickTitle, useReadingLanguage } from '../text/reading-language.js';
import { RejudgeButton } from './rejudges.js';
import { IdInput } from '../components/id-input.js';

type Uploaded = Reply<'PUT /api/v1/problems/:problem'>;

const SOURCES = { catalogue: t('Bundled'), folder: t('A folder'), upload: t('An upload') };

function UploadNotice({ uploaded: { id, replaced, submissions } }: { uploaded: Uploaded }): VNode {
  if (!replaced)
    return (
      <Notice tone="good">
        {t('Uploaded. It stays hidden until a contest uses it, or you open it for practice.')}
      </Notice>
    );
  if (submissions === 0)
    return <Notice tone="good">{t('Uploaded. It replaced {id}, which had no submissions.', { id })}</Notice>;
  return (
    <Notice tone="warn">
      <div class="row apart">
        {t(
          'Uploaded. It replaced {id}, and the verdicts of {submissions, plural, one {# submission} other {# submissions}} are from the old version.',
          { id, submissions },
        )}
        <RejudgeButton label={t('Rejudge {id}', { id })} scope={{ problem: id }} />
      </div>
    </Notice>
  );
}

function UploadCard({ onUploaded }: { onUploaded: () => void }): VNode {
  const [language] = useReadingLanguage();
  const [ask, dialog] = useConfirmation();
  const [uploaded, setUploaded] = useState<Uploaded>();
  async function upload({ text, file }: FormValues): Promise<boolean> {
    setUploaded(undefined);
    const zip = file('file', 'application/zip');
    const problem = text('id') || slugify(zip.name.replace(/\.zip$/i, ''));
    if (problem === '') throw new Error(t("Type an id: the file's name does not make one."));
    // Another tab may have uploaded one since this page was loaded.
    const earlier = (await callApi('GET /api/v1/problems')).find(({ id }) => id === problem);
    if (earlier && text('id') === '')
      throw new Error(t('There is a problem {problem} already. Type that id to replace it, or another.', { problem }));
    const warning =
      earlier &&
      t('{file} will replace the problem "{title}".', { file: zip.name, title: pickTitle(earlier, language) });
    if (warning && !(await ask(t('Replace'), warning))) return false;
    const query = { replace: String(earlier !== undefined) };
    setUploaded(await callApi('PUT /api/v1/problems/:problem', { params: { problem }, query, upload: zip }));
    onUploaded();
    return true;
  }
  return (
    <Card title={t('Upload a package')}>
      <Form action={t('Upload')} onSubmit={upload} clears>
        <div class="fields">
          <Input
            label={t('Package')}
            name="file"
            type="file"
            accept=".zip"
            hint={t('An ICPC, Polygon or Hydro package, as a zip.')}
            required
          />
          <IdInput
            hint={t('Of a-z, 0-9, - and _. The id of an earlier upload replaces it.')}
            placeholder={t("The file's name")}
          />
        </div>
      </Form>
      {uploaded && <UploadNotice uploaded={uploaded} />}
      {dialog}
    </Card>
  );
}

function ProblemList(): VNode {
  const problems = useResource('GET /api/v1/problems', {}, ({ type }) => type === 'queue');
  const [language] = useReadingLanguage();
  function renderPracticeToggle({ id, practice }: ProblemSummary): VNode {
    async function save(isOn: boolean): Promise<void> {
      await callApi('PATCH /api/v1/problems/:problem', { params: { problem: id }, body: { practice: isOn } });
      problems.set(await callApi('GET /api/v1/problems'));
    }
    return (
      <Toggle isOn={practice} save={save}>
        {rich('Open<unseen> {id} for practice</unseen>', { id, unseen: (text) => <span class="unseen">{text}</span> })}
      </Toggle>
    );
  }
  function renderTitle(problem: ProblemSummary): VNode {
    const { id, verification } = problem;
    return (
      <div class="row">
        <a href={buildPath('admin', 'problems', id)}>{pickTitle(problem, language)}</a>
        {verification && verification.status !== 'unverified' && <VerificationBadges of={verification} />}
      </div>
    );
  }
  return (
    <>
      <div class="row">
        <NewProblemButton />
        <span class="muted">{t('Write one here, or choose one below to edit it.')}</span>
      </div>
      <UploadCard onUploaded={problems.reload} />
      <Loaded from={problems}>
        {(rows) => (
          <Table
            label={t('Problems')}
            rows={rows.toSorted((a, b) => Number(a.source === 'catalogue') - Number(b.source === 'catalogue'))}
            getKey={({ id }) => id}
            empty={t('There are no problems yet.')}
            columns={[
              { title: t('Problem'), class: 'main', cell: renderTitle },
              { title: t('Id'), class: 'wide-only', cell: ({ id }) => <code>{id}</code> },
              { title: t('From'), class: 'wide-only', cell: ({ source }) => SOURCES[source] },
              { title: t('Practice'), class: 'fit', cell: renderPracticeToggle },
              {
                title: t('Submissions'),
                class: 'fit',
                cell: ({ id }) => <RejudgeButton label={t('Rejudge')} scope={{ problem: id }} />,
              },
            ]}
          />
        )}
      </Loaded>
    </>
  );
}

/** The list of problems, or with an `id` the page of one. */
export function ProblemAdmin({ id }: { id?: string }): VNode {
  if (id === undefined) return <ProblemList />;
  return <ProblemEditor id={id} rejudgeButton={<RejudgeButton label={t('Rejudge')} scope={{ problem: id }} />} />;
}
