import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Contest, ContestPlan, PlanChanges } from '../../server/api/index.js';
import { callApi, RequestError } from '../data/request.js';
import { useConfirmation } from '../components/action.js';
import { type FormValues, Form } from '../components/form.js';
import { ContestFields, readPlan } from './contest-form.js';
import { t } from '../i18n/translate.js';

const NEEDS_CONFIRMATION = 428;
const SAVE = t('Save the changes');

interface Props {
  readonly contest: Contest;
  readonly plan: ContestPlan;
  readonly onChange: (contest: Contest) => void;
}

/** The fields of `plan` that differ in `other`. */
function getChangedFields(plan: ContestPlan, other: ContestPlan): PlanChanges {
  return Object.fromEntries(
    Object.entries(plan).filter(
      ([field, value]) => JSON.stringify(value) !== JSON.stringify(other[field as keyof ContestPlan]),
    ),
  );
}

/** Saves only the edited fields. Until the first edit, the form follows changes made elsewhere. */
export function ContestSettings({ contest, plan, onChange }: Props): VNode {
  const [editedPlan, setEditedPlan] = useState<ContestPlan>();
  const [saves, setSaves] = useState(0);
  const [ask, dialog] = useConfirmation();
  const shown = editedPlan ?? plan;
  async function save(entries: FormValues): Promise<boolean> {
    const wanted = readPlan(entries, shown);
    const send = (confirmed: boolean): Promise<Contest> =>
      callApi('PATCH /api/v1/contests/:contest', {
        params: { contest: contest.id },
        body: { ...getChangedFields(wanted, shown), was: getChangedFields(shown, wanted), confirmed },
      });
    const saved = await send(false).catch(async (error: unknown) => {
      if (!(error instanceof RequestError) || error.status !== NEEDS_CONFIRMATION) throw error;
      return (await ask(SAVE, error.message)) && send(true);
    });
    if (!saved) return false;
    onChange(saved);
    setEditedPlan(undefined);
    setSaves(saves + 1);
    return true;
  }
  return (
    <>
      <Form action={SAVE} onSubmit={save} done={t('Saved.')}>
        <div class="stack" key={JSON.stringify([shown, saves])} onInput={() => setEditedPlan(shown)}>
          <ContestFields plan={shown} contest={contest} />
        </div>
      </Form>
      {dialog}
    </>
  );
}
