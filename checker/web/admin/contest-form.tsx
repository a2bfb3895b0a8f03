import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Contest, ContestPlan, Rules } from '../../server/api/index.js';
import { Checkbox, type FormValues, Input, Select, TextArea } from '../components/form.js';
import { slugify } from '../components/format.js';
import { Loaded } from '../components/page.js';
import { useResource } from '../data/resource.js';
import { t } from '../i18n/translate.js';
import { parseNames } from './name-list.js';
import { ProblemChoice } from './problem-choice.js';
import { ContestSchedule, HomeworkSchedule, readSchedule } from './schedule-fields.js';
import { IdInput } from '../components/id-input.js';

const RULES: readonly (readonly [Rules, string])[] = [
  ['icpc', t('ICPC: solves, then time')],
  ['ioi', t('IOI: points')],
  ['oi', t('OI: points, hidden until the end')],
  ['homework', t('Homework: private marks')],
];

function GroupChoice({ initial }: { initial: readonly string[] }): VNode {
  const [chosen, setChosen] = useState(initial);
  const toggle = (name: string, isOn: boolean): void =>
    setChosen(isOn ? [...chosen, name] : chosen.filter((other) => other !== name));
  return (
    <fieldset>
      <legend>{t('Groups')}</legend>
      <input type="hidden" name="groups" value={JSON.stringify(chosen)} />
      <Loaded from={useResource('GET /api/v1/groups')}>
        {(groups) => (
          <div class="choices">
            {groups.length === 0 && <p class="muted small">{t('There are no groups yet.')}</p>}
            {groups.map(({ name }) => (
              <Checkbox key={name} checked={chosen.includes(name)} onChange={(isOn) => toggle(name, isOn)}>
                {name}
              </Checkbox>
            ))}
          </div>
        )}
      </Loaded>
    </fieldset>
  );
}

/** A name in another script has no letters for an id, or only some that the next name shares. */
function deriveId(name: string, rules: Rules): string {
  const slug = slugify(name).slice(0, 64);
  return slug !== '' && /^[ -~]*$/.test(name) ? slug : `${rules}-${Date.now().toString(36)}`;
}

/** Reads a plan from the inputs of `ContestFields`. `initial` is the plan that they were filled with. */
export function readPlan(values: FormValues, initial?: ContestPlan): ContestPlan {
  const { text, has } = values;
  const problems = JSON.parse(text('problems')) as string[];
  if (problems.length === 0) throw new Error(t('Tick at least one problem.'));
  const entrants = parseNames(text('entrants'));
  const keepsNoEntrants = initial?.entrants?.length === 0;
  const rules = text('rules') as Rules;
  return {
    id: initial?.id ?? (text('id') || deriveId(text('name'), rules)),
    name: text('name'),
    ...readSchedule(values, initial),
    rules,
    problems,
    entrants: entrants.length === 0 && !keepsNoEntrants ? null : entrants,
    groups: JSON.parse(text('groups')) as string[],
    public: has('public'),
    counterexamples: has('counterexamples'),
  };
}

interface Props {
  /** The plan of the `contest` that is being edited. */
  readonly plan?: ContestPlan;
  readonly contest?: Contest;
  /** The rules that a new contest starts with. */
  readonly newRules?: Rules;
}

export function ContestFields({ plan, contest, newRules = 'icpc' }: Props): VNode {
  const [rules, setRules] = useState(plan?.rules ?? newRules);
  return (
    <>
      <div class="fields">
        <Input label={t('Name')} name="name" required maxLength={100} defaultValue={plan?.name} />
        {!plan && <IdInput hint={t('For its address: a-z, 0-9, - and _.')} placeholder={t('Made from the name')} />}
        <div onInput={({ target }) => setRules((target as HTMLSelectElement).value as Rules)}>
          <Select label={t('Rules')} name="rules" initial={rules} options={RULES} />
        </div>
      </div>
      {rules === 'homework' ? (
        <HomeworkSchedule plan={plan} />
      ) : (
        <ContestSchedule plan={plan} isFrozen={contest?.frozen} />
      )}
      <ProblemChoice
        initial={plan?.problems ?? []}
        labelled={contest?.phase === 'upcoming' ? undefined : contest?.problems}
      />
      <GroupChoice initial={plan?.groups ?? []} />
      <TextArea
        label={t('Who may enter')}
        name="entrants"
        hint={t('User names, one a line, besides the groups. With no name and no group, every account may enter.')}
        defaultValue={plan?.entrants?.join('\n')}
      />
      {rules === 'homework' ? (
        <Checkbox key="counterexamples" name="counterexamples" defaultChecked={plan?.counterexamples}>
          {t('Show students their smallest failing input before the end too. It may reveal a secret test.')}
        </Checkbox>
      ) : (
        <Checkbox key="public" name="public" defaultChecked={plan?.public}>
          {t('Show the scoreboard to anyone, and not only to entrants')}
        </Checkbox>
      )}
    </>
  );
}
