import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ContestPlan, Rules } from '../../server/api/index.js';
import { useResource } from '../data/resource.js';
import { Check, type Entries, Form, Input, Select, TextArea } from '../parts/form.js';
import { Loaded } from '../parts/page.js';
import { titleOf, useReadingLanguage } from '../text/reading.js';

const HOUR_MS = 3_600_000;

/** As a datetime-local field holds it. */
function localTime(time: Date): string {
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

function ProblemChoice({ chosen, onChange }: { chosen: string[]; onChange: (ids: string[]) => void }): VNode {
  const [language] = useReadingLanguage();
  return (
    <fieldset>
      <legend>Problems, in the order that you tick them</legend>
      <Loaded from={useResource('GET /api/v1/problems')}>
        {(problems) => (
          <div class="choices">
            {problems.map((problem) => (
              <Check
                key={problem.id}
                checked={chosen.includes(problem.id)}
                onChange={(isOn) => onChange(isOn ? [...chosen, problem.id] : chosen.filter((id) => id !== problem.id))}
              >
                {titleOf(problem, language)}
                {chosen.includes(problem.id) && (
                  <span class="badge info" aria-hidden>
                    {chosen.indexOf(problem.id) + 1}
                  </span>
                )}
              </Check>
            ))}
          </div>
        )}
      </Loaded>
    </fieldset>
  );
}

/** Makes a contest, or changes the one whose `plan` is given. */
export function ContestForm({ plan, save }: { plan?: ContestPlan; save: (plan: ContestPlan) => Promise<void> }): VNode {
  const [problems, setProblems] = useState(plan?.problems ?? []);
  const start = new Date(plan?.start ?? Math.ceil(Date.now() / HOUR_MS) * HOUR_MS);
  async function submit({ text }: Entries): Promise<void> {
    if (problems.length === 0) throw new Error('Tick at least one problem.');
    const entrants = text('entrants')
      .split(/[\s,;，]+/)
      .filter(Boolean);
    await save({
      id: plan?.id ?? text('id'),
      name: text('name'),
      // The field has no seconds, and saving must not move a start that has some.
      start: (text('start') === localTime(start) ? start : new Date(text('start'))).toISOString(),
      minutes: Number(text('minutes')),
      freezeMinutes: Number(text('freezeMinutes')),
      rules: text('rules') as Rules,
      problems,
      entrants: entrants.length === 0 ? null : entrants,
    });
  }
  return (
    <Form action={plan ? 'Save the changes' : 'Create the contest'} onSubmit={submit} done={plan && 'Saved.'}>
      <div class="fields">
        <Input label="Name" name="name" required maxLength={100} defaultValue={plan?.name} />
        {!plan && (
          <Input
            label="Id"
            name="id"
            hint="For its address: a-z, 0-9, - and _."
            required
            pattern="[a-z0-9][a-z0-9_\-]*"
            autocapitalize="none"
          />
        )}
        <Input
          label="Start"
          name="start"
          type="datetime-local"
          hint={`In your time zone, ${Intl.DateTimeFormat().resolvedOptions().timeZone}.`}
          required
          defaultValue={localTime(start)}
        />
        <Input
          label="Length in minutes"
          name="minutes"
          type="number"
          min={0}
          step="any"
          required
          defaultValue={String(plan?.minutes ?? 120)}
        />
        <Input
          label="Freeze, in minutes before the end"
          name="freezeMinutes"
          type="number"
          hint="0 for no freeze."
          min={0}
          step="any"
          defaultValue={String(plan?.freezeMinutes ?? 0)}
        />
        <Select
          label="Rules"
          name="rules"
          initial={plan?.rules}
          options={[
            ['icpc', 'ICPC: solves, then time'],
            ['ioi', 'IOI: points'],
          ]}
        />
      </div>
      <ProblemChoice chosen={problems} onChange={setProblems} />
      <TextArea
        label="Who may enter"
        name="entrants"
        hint="User names, one a line. Leave it empty to let every account enter."
        defaultValue={plan?.entrants?.join('\n')}
      />
    </Form>
  );
}
