import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { OriginalProblem } from '../../server/api/index.js';
import { ActionButton, useConfirmation } from '../components/action.js';
import { Checkbox } from '../components/form.js';
import { formatPoints } from '../components/format.js';
import { Card, DescriptionList } from '../components/page.js';
import { PAGE_ROWS, Pager } from '../components/table.js';
import { buildApiUrl, callApi } from '../data/request.js';
import { t } from '../i18n/translate.js';
import { getFieldLabel } from './draft.js';
import { FileButton } from './file-button.js';
import type { CardProps } from './statement-card.js';

function TestLink({ problem, test }: { problem: string; test: string }): VNode {
  const parts = { params: { problem }, query: { test, part: 'input' } } as const;
  return (
    <a class="small" href={buildApiUrl('GET /api/v1/problems/:problem/test-file', parts)} download>
      {t('input')}
      <span class="unseen"> {test}</span>
    </a>
  );
}

function TestFacts({ original: { tests, generatesTests, subtasks, checker } }: { original: OriginalProblem }): VNode {
  const named = subtasks.map(({ name, points }) => (points === null ? name : `${name} (${formatPoints(points)})`));
  return (
    <DescriptionList
      of={{
        [t('Tests')]: generatesTests ? t('{count} stored, and generated ones', { count: tests.length }) : tests.length,
        [t('Subtasks')]: named.join(', '),
        [t('Judged by')]: checker,
      }}
    />
  );
}

function SampleChoices({ settings: { id, original }, draft }: Omit<CardProps, 'refresh'>): VNode {
  const [wanted, setPage] = useState(0);
  const { tests } = original;
  const page = wanted * PAGE_ROWS < tests.length ? wanted : 0;
  const samples = new Set(draft.fields.samples);
  function choose(test: string, isSample: boolean): void {
    draft.set(
      'samples',
      tests.filter((name) => (name === test ? isSample : samples.has(name))),
    );
  }
  return (
    <fieldset class="stack tight">
      <legend>{getFieldLabel('samples')}</legend>
      <p class="muted small">
        {t('Everyone who can read the problem sees the tests that you tick, with their answers.')}
      </p>
      <div class="choices test-choices">
        {tests.slice(page * PAGE_ROWS, (page + 1) * PAGE_ROWS).map((name) => (
          <div class="row" key={name}>
            <Checkbox checked={samples.has(name)} onChange={(isSample) => choose(name, isSample)}>
              {name}
            </Checkbox>
            <TestLink problem={id} test={name} />
          </div>
        ))}
      </div>
      <Pager page={page} total={tests.length} onChange={setPage} />
    </fieldset>
  );
}

export function TestsCard({ settings, draft, refresh }: CardProps): VNode {
  const { id: problem, original, madeHere, addedTests } = settings;
  const [ask, dialog] = useConfirmation();
  async function upload(file: File): Promise<void> {
    const warning = t('{file} will replace the tests that the problem has now.', { file: file.name });
    if (original.hasTests && !(await ask(t('Replace'), warning))) return;
    await callApi('PUT /api/v1/problems/:problem/tests', { params: { problem }, upload: file });
    await refresh();
  }
  async function remove(name: string): Promise<void> {
    await callApi('DELETE /api/v1/problems/:problem/added-test', { params: { problem }, query: { name } });
    await refresh();
  }
  return (
    <Card title={t('Tests')}>
      {madeHere && (
        <div class="stack tight">
          <div class="row">
            <FileButton label={t('Upload a zip of tests')} accept=".zip" onChoose={upload} />
          </div>
          <p class="muted small">
            {t(
              "Inputs with their answers, such as 1.in and 1.out. Hydro's config.yaml or a check.cpp beside them is used too.",
            )}
          </p>
          {dialog}
        </div>
      )}
      {original.hasTests && <TestFacts original={original} />}
      {original.tests.length > 0 && <SampleChoices settings={settings} draft={draft} />}
      {addedTests.length > 0 && <h3>{t('Added from counterexamples')}</h3>}
      {addedTests.map(({ name, subtask }) => (
        <div class="row" key={name}>
          {subtask === undefined ? name : `${name} (${subtask})`}
          <TestLink problem={problem} test={name} />
          <ActionButton
            label={t('Remove')}
            warning={t('The test {name} will be deleted.', { name })}
            run={() => remove(name)}
          />
        </div>
      ))}
    </Card>
  );
}
