import type { VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import type { Contest } from '../../server/api/index.js';
import { buildPath } from '../data/paths.js';
import { callApi } from '../data/request.js';
import { TextBlock } from '../components/text-block.js';
import { type FormValues, Form, Input } from '../components/form.js';
import { Card } from '../components/page.js';
import { ContestFields, readPlan } from './contest-form.js';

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

export function NewContest(): VNode {
  const { route } = useLocation();
  const open = ({ id }: Contest): void => route(buildPath('contests', id));
  async function create(entries: FormValues): Promise<void> {
    open(await callApi('POST /api/v1/contests', { body: readPlan(entries) }));
  }
  async function upload({ file }: FormValues): Promise<void> {
    open(await callApi('POST /api/v1/contest-imports', { upload: file('file', 'application/yaml') }));
  }
  return (
    <div class="columns">
      <Card title="From a form">
        <Form action="Create the contest" onSubmit={create}>
          <ContestFields />
        </Form>
      </Card>
      <Card title="From a YAML file">
        <Form action="Create from the file" onSubmit={upload}>
          <TextBlock label="Example" text={EXAMPLE} />
          <Input label="Contest file" name="file" type="file" accept=".yaml,.yml" required />
        </Form>
      </Card>
    </div>
  );
}
