import type { VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import type { Contest, Rules } from '../../server/api/index.js';
import { buildPath } from '../data/paths.js';
import { callApi } from '../data/request.js';
import { TextBlock } from '../components/text-block.js';
import { type FormValues, Form, Input } from '../components/form.js';
import { Card } from '../components/page.js';
import { ContestFields, readPlan } from './contest-form.js';
import { t } from '../i18n/translate.js';

const EXAMPLE = `id: spring
name: Spring round
start: 2030-04-06T14:00:00+02:00
minutes: 180
freezeMinutes: 30
rules: icpc
problems: [first-id, second-id]
entrants: [team1, team2]
public: false
`;

function useOpenContest(): (contest: Contest) => void {
  const { route } = useLocation();
  return ({ id }) => route(buildPath('contests', id));
}

function PlanForm({ action, rules }: { action: string; rules: Rules }): VNode {
  const open = useOpenContest();
  async function create(entries: FormValues): Promise<void> {
    open(await callApi('POST /api/v1/contests', { body: readPlan(entries) }));
  }
  return (
    <Form action={action} onSubmit={create}>
      <ContestFields newRules={rules} />
    </Form>
  );
}

export function NewHomework(): VNode {
  return (
    <div class="card">
      <PlanForm action={t('Set the homework')} rules="homework" />
    </div>
  );
}

export function NewContest(): VNode {
  const open = useOpenContest();
  async function upload({ file }: FormValues): Promise<void> {
    open(await callApi('POST /api/v1/contest-imports', { upload: file('file', 'application/yaml') }));
  }
  return (
    <div class="columns">
      <Card title={t('From a form')}>
        <PlanForm action={t('Create the contest')} rules="icpc" />
      </Card>
      <Card title={t('From a YAML file')}>
        <Form action={t('Create from the file')} onSubmit={upload}>
          <TextBlock label={t('Example')} text={EXAMPLE} />
          <Input label={t('Contest file')} name="file" type="file" accept=".yaml,.yml" required />
        </Form>
      </Card>
    </div>
  );
}
