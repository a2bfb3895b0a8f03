import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { pluralize } from '../../report/text.js';
import type { ProblemSummary, Reply } from '../../server/api/index.js';
import { pathOf } from '../data/paths.js';
import { call } from '../data/request.js';
import { useResource } from '../data/resource.js';
import { useConfirmation } from '../parts/action.js';
import { type Entries, Form, Input, Toggle } from '../parts/form.js';
import { slugOf } from '../parts/format.js';
import { Card, Loaded, Notice } from '../parts/page.js';
import { Table } from '../parts/table.js';
import { titleOf, useReadingLanguage } from '../text/reading.js';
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
  async function upload({ text, file }: Entries): Promise<boolean> {
    setUploaded(undefined);
    const zip = file('file', 'application/zip');
    const problem = text('id') || slugOf(zip.name.replace(/\.zip$/i, ''));
    if (problem === '') throw new Error("Type an id: the file's name does not make one.");
    // Another tab may have uploaded one since this page was loaded.
    const earlier = (await call('GET /api/v1/problems')).find(({ id }) => id === problem);
    if (earlier && text('id') === '')
      throw new Error(`There is a problem ${problem} already. Type that id to replace it, or another.`);
    if (earlier && !(await ask('Replace', `${zip.name} will replace the problem "${titleOf(earlier, language)}".`)))
      return false;
    const query = { replace: String(earlier !== undefined) };
    setUploaded(await call('PUT /api/v1/problems/:problem', { params: { problem }, query, upload: zip }));
    problems.reload();
    return true;
  }
  function practiceToggle({ id, practice }: ProblemSummary): VNode {
    async function save(isOn: boolean): Promise<void> {
      await call('PATCH /api/v1/problems/:problem', { params: { problem: id }, body: { practice: isOn } });
      problems.set(await call('GET /api/v1/problems'));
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
              hint="An ICPC or Polygon package, as a zip."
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
            keyOf={({ id }) => id}
            empty="There are no problems yet."
            columns={[
              {
                title: 'Problem',
                class: 'main',
                cell: (problem) => <a href={pathOf('problems', problem.id)}>{titleOf(problem, language)}</a>,
              },
              { title: 'Id', class: 'wide-only', cell: ({ id }) => <code>{id}</code> },
              { title: 'From', class: 'wide-only', cell: ({ source }) => SOURCES[source] },
              { title: 'Practice', cell: practiceToggle },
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
