import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Contest, ContestPlan, Rules } from '../../server/api/index.js';
import { useResource } from '../data/resource.js';
import { Checkbox, type FormValues, Input, Select, TextArea } from '../components/form.js';
import { Loaded } from '../components/page.js';
import { pickTitle, useReadingLanguage } from '../text/reading-language.js';

const HOUR_MS = 3_600_000;

/** Formats a time as the value of a datetime-local input. */
function formatLocalTime(time: Date): string {
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/** `labelled` is set once the contest has started. Its problems then keep their labels, whatever is selected. */
function ProblemChoice({ initial, labelled }: { initial: readonly string[]; labelled?: Contest['problems'] }): VNode {
  const [language] = useReadingLanguage();
  const [chosen, setChosen] = useState(initial);
  const getMarker = (id: string): string | number =>
    labelled ? (labelled.find((problem) => problem.id === id)?.label ?? 'New') : chosen.indexOf(id) + 1;
  function select(id: string): void {
    const kept = labelled ? initial.filter((other) => other === id || chosen.includes(other)) : [];
    setChosen([...new Set([...kept, ...chosen, id])]);
  }
  return (
    <fieldset>
      <legend>{labelled ? 'Problems, which keep their letters' : 'Problems, in the order that you tick them'}</legend>
      <input type="hidden" name="problems" value={JSON.stringify(chosen)} />
      <Loaded from={useResource('GET /api/v1/problems')}>
        {(problems) => (
          <div class="choices">
            {problems.map((problem) => (
              <Checkbox
                key={problem.id}
                checked={chosen.includes(problem.id)}
                onChange={(isOn) => (isOn ? select(problem.id) : setChosen(chosen.filter((id) => id !== problem.id)))}
              >
                {pickTitle(problem, language)}
                {chosen.includes(problem.id) && (
                  <span class="badge info" aria-hidden>
                    {getMarker(problem.id)}
                  </span>
                )}
              </Checkbox>
            ))}
          </div>
        )}
      </Loaded>
    </fieldset>
  );
}

/** Reads a plan from the inputs of `ContestFields`. `initial` is the plan that they were filled with. */
export function readPlan({ text, has }: FormValues, initial?: ContestPlan): ContestPlan {
  const problems = JSON.parse(text('problems')) as string[];
  if (problems.length === 0) throw new Error('Tick at least one problem.');
  const entrants = text('entrants')
    .split(/[\s,;，]+/)
    .filter(Boolean);
  // The input has no seconds, so an unchanged value must keep the original start exactly.
  const keepsStart = initial !== undefined && text('start') === formatLocalTime(new Date(initial.start));
  const keepsNoEntrants = initial?.entrants?.length === 0;
  return {
    id: initial?.id ?? text('id'),
    name: text('name'),
    start: keepsStart ? initial.start : new Date(text('start')).toISOString(),
    minutes: Number(text('minutes')),
    freezeMinutes: Number(text('freezeMinutes')),
    rules: text('rules') as Rules,
    problems,
    entrants: entrants.length === 0 && !keepsNoEntrants ? null : entrants,
    public: has('public'),
    groups: [],
    lateMinutes: 0,
    latePenalty: 0,
    counterexamples: false,
  };
}

/** The fields of a new contest, or of the `contest` whose `plan` is being edited. */
export function ContestFields({ plan, contest }: { plan?: ContestPlan; contest?: Contest }): VNode {
  const start = new Date(plan?.start ?? Math.ceil(Date.now() / HOUR_MS) * HOUR_MS);
  return (
    <>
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
          defaultValue={formatLocalTime(start)}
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
          hint={contest?.frozen ? 'The freeze has begun, and lasts until you unfreeze.' : '0 for no freeze.'}
          readOnly={contest?.frozen}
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
      <ProblemChoice
        initial={plan?.problems ?? []}
        labelled={contest?.phase === 'upcoming' ? undefined : contest?.problems}
      />
      <TextArea
        label="Who may enter"
        name="entrants"
        hint="User names, one a line. Leave it empty to let every account enter."
        defaultValue={plan?.entrants?.join('\n')}
      />
      <Checkbox name="public" defaultChecked={plan?.public}>
        Show the scoreboard to anyone, and not only to entrants
      </Checkbox>
    </>
  );
}
