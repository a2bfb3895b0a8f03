import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { pluralize } from '../../report/text.js';
import type { ProblemSummary, Reply } from '../../server/api/index.js';
import { buildPath } from '../data/paths.js';
import { callApi } from '../data/request.js';
import { useResource } from '../data/resource.js';
import { useConfirmation } from '../components/action.js';
import { type FormValues, Form, Input, Toggle } from '../components/form.js';
import { slugify } from '../components/format.js';
import { Card, Loaded, Notice } from '../components/page.js';
import { Table } from '../components/table.js';
import { pickTitle, useReadingLanguage } from '../text/reading-language.js';
import { RejudgeButton } from './rejudges.js';

type Uploaded = Reply<'PUT /api/v1/problems/:problem'>;

const SOURCES = { catalogue: 'The catalogue', folder: 'A folder', upload: 'An upload' };

function UploadNotice({ uploaded: { id, replaced, submissions } }: { uploaded: Uploaded }): VNode {
  if (!replaced)
    return <Notice tone="good">Uploaded. It stays hidden until a contest uses it, or you open it for practice.</Notice>;
  if (submissions === 0) return <Notice tone="good">Uploaded. It replaced {id}, which had no submissions.</Notice>;
  return (
    <Notice tone="warn">
      <div class="row apart">
        Uploaded. It replaced {id}, and the verdicts of {pluralize(submissions, 'submission')} are from the old version.
        <RejudgeButton label={`Rejudge ${id}`} scope={{ problem: id }} />
      </div>
    </Notice>
  );
}

export function ProblemAdmin(): VNode {
  const problems = useResource('GET /api/v1/problems');
  const [language] = useReadingLanguage();
  const [ask, dialog] = useConfirmation();
  const [uploaded, setUploaded] = useState<Uploaded>();
  async function upload({ text, file }: FormValues): Promise<boolean> {
    setUploaded(undefined);
    const zip = file('file', 'application/zip');
    const problem = text('id') || slugify(zip.name.replace(/\.zip$/i, ''));
    if (problem === '') throw new Error("Type an id: the file's name does not make one.");
    // Another tab may have uploaded one since this page was loaded.
    const earlier = (await callApi('GET /api/v1/problems')).find(({ id }) => id === problem);
    if (earlier && text('id') === '')
      throw new Error(`There is a problem ${problem} already. Type that id to replace it, or another.`);
    if (earlier && !(await ask('Replace', `${zip.name} will replace the problem "${pickTitle(earlier, language)}".`)))
      return false;
    const query = { replace: String(earlier !== undefined) };
    setUploaded(await callApi('PUT /api/v1/problems/:problem', { params: { problem }, query, upload: zip }));
    problems.reload();
    return true;
  }
  function renderPracticeToggle({ id, practice }: ProblemSummary): VNode {
    async function save(isOn: boolean): Promise<void> {
      await callApi('PATCH /api/v1/problems/:problem', { params: { problem: id }, body: { practice: isOn } });
      problems.set(await callApi('GET /api/v1/problems'));
    }
    return (
      <Toggle isOn={practice} save={save}>
        Open<span class="unseen"> {id} for practice</span>
      </Toggle>
    );
  }
  return (
    <>
      <Card title="Upload a package">
        <Form action="Upload" onSubmit={upload} clears>
          <div class="fields">
            <Input
              label="Package"
              name="file"
              type="file"
              accept=".zip"
              hint="An ICPC, Polygon or Hydro package, as a zip."
              required
            />
            <Input
              label="Id"
              name="id"
              hint="Of a-z, 0-9, - and _. The id of an earlier upload replaces it."
              placeholder="The file's name"
              pattern="[a-z0-9][a-z0-9_\-]*"
              autocapitalize="none"
            />
          </div>
        </Form>
        {uploaded && <UploadNotice uploaded={uploaded} />}
        {dialog}
      </Card>
      <Loaded from={problems}>
        {(rows) => (
          <Table
            label="Problems"
            rows={rows}
            getKey={({ id }) => id}
            empty="There are no problems yet."
            columns={[
              {
                title: 'Problem',
                class: 'main',
                cell: (problem) => <a href={buildPath('problems', problem.id)}>{pickTitle(problem, language)}</a>,
              },
              { title: 'Id', class: 'wide-only', cell: ({ id }) => <code>{id}</code> },
              { title: 'From', class: 'wide-only', cell: ({ source }) => SOURCES[source] },
              { title: 'Practice', cell: renderPracticeToggle },
              {
                title: 'Submissions',
                class: 'fit',
                cell: ({ id }) => <RejudgeButton label="Rejudge" scope={{ problem: id }} />,
              },
            ]}
          />
        )}
      </Loaded>
    </>
  );
}
