import type { VNode } from 'preact';
import type { ProblemSummary } from '../../server/api/index.js';
import { pathOf } from '../data/paths.js';
import { call } from '../data/request.js';
import { useResource } from '../data/resource.js';
import { type Entries, Form, Input, Toggle } from '../parts/form.js';
import { slugOf } from '../parts/format.js';
import { Card, Loaded } from '../parts/page.js';
import { Table } from '../parts/table.js';
import { titleOf, useReadingLanguage } from '../text/reading.js';
import { RejudgeButton } from './rejudges.js';

export function ProblemAdmin(): VNode {
  const problems = useResource('GET /api/v1/problems');
  const [language] = useReadingLanguage();
  function newIdFor({ name }: File): string {
    const id = slugOf(name.replace(/\.zip$/i, ''));
    if (id === '') throw new Error("Type an id: the file's name does not make one.");
    if (problems.value?.some((problem) => problem.id === id))
      throw new Error(`There is a problem ${id} already. Type that id to replace it, or another.`);
    return id;
  }
  async function upload({ text, file }: Entries): Promise<void> {
    const zip = file('file', 'application/zip');
    const problem = text('id') || newIdFor(zip);
    await call('PUT /api/v1/problems/:problem', { params: { problem }, upload: zip });
    problems.reload();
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
        <Form
          action="Upload"
          onSubmit={upload}
          clears
          done="Uploaded. A new problem stays hidden until a contest uses it, or you open it for practice."
        >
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
              { title: 'From', class: 'wide-only', cell: ({ uploaded }) => (uploaded ? 'An upload' : 'The catalogue') },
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
