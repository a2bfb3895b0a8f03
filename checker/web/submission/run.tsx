import type { VNode } from 'preact';
import type { Run } from '../../server/api/index.js';
import { useResource } from '../data/resource.js';
import { capitalise } from '../components/format.js';
import { Loaded, Notice } from '../components/page.js';
import { t } from '../i18n/translate.js';
import { JudgeMessage } from './outcome.js';
import { TestDetails, formatUsage } from './tests.js';
import { VerdictBadge, VerdictLine } from './verdict.js';

/** The custom input failed validation, so nothing ran. */
function hasInvalidInput({ status, verdict, tests }: Run): boolean {
  return status === 'done' && verdict === null && tests.length === 0;
}

export function RunOutcome({ id }: { id: number }): VNode | null {
  const resource = useResource(
    'GET /api/v1/runs/:id',
    { params: { id } },
    (event) => event.type === 'run' && event.id === id,
  );
  // The server keeps only each user's latest runs.
  if (resource.error?.status === 404) return null;
  return (
    <Loaded from={resource}>
      {(run) =>
        hasInvalidInput(run) ? (
          <Notice tone="bad">{`${t('Not run, because the input is not valid.')}\n${capitalise(run.message)}`}</Notice>
        ) : (
          <section class="card stack" aria-label={t('Run')}>
            <h2 class="unseen">{t('Run')}</h2>
            <div class="row apart">
              <VerdictLine of={run} />
              <span class="muted small">{t('A custom run. Nothing was submitted.')}</span>
            </div>
            <JudgeMessage of={run} />
            {run.tests.map((test) => (
              <div class="stack tight">
                <div class="row">
                  <h3>{run.ownInput ? t('Your input') : test.name}</h3>
                  <VerdictBadge of={test} />
                  <span class="muted small">{formatUsage(test)}</span>
                </div>
                <TestDetails test={test} problem={run.ownInput ? undefined : run.problem} />
              </div>
            ))}
          </section>
        )
      }
    </Loaded>
  );
}
