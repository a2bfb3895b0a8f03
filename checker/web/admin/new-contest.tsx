import type { VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import type { Contest } from '../../server/api/index.js';
import { pathOf } from '../data/paths.js';
import { call } from '../data/request.js';
import { Block } from '../parts/block.js';
import { type Entries, Form, Input } from '../parts/form.js';
import { Card } from '../parts/page.js';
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
  const open = ({ id }: Contest): void => route(pathOf('contests', id));
  async function create(entries: Entries): Promise<void> {
    open(await call('POST /api/v1/contests', { body: readPlan(entries) }));
  }
  async function upload({ file }: Entries): Promise<void> {
    open(await call('POST /api/v1/contest-imports', { upload: file('file', 'application/yaml') }));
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
          <Block label="Example" text={EXAMPLE} />
          <Input label="Contest file" name="file" type="file" accept=".yaml,.yml" required />
        </Form>
      </Card>
    </div>
  );
}
