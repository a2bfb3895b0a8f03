import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Contest, FoundCounterexample, StressSearch } from '../../server/api/index.js';
import { ActionButton } from '../components/action.js';
import { Card, Loaded, Notice } from '../components/page.js';
import { buildPath } from '../data/paths.js';
import { callApi } from '../data/request.js';
import { useResource } from '../data/resource.js';
import { t } from '../i18n/translate.js';
import { pickTitle, useReadingLanguage } from '../text/reading-language.js';
import { type Choice, CounterexampleView, getDefaultChoice } from './counterexample.js';

function Progress({
  search: { status, done, total, counterexamples, skipped },
}: {
  search: StressSearch;
}): VNode | null {
  if (status === 'none') return null;
  const failed = counterexamples.reduce((sum, { submissions }) => sum + submissions.length, 0);
  const searched = skipped.reduce((rest, { submissions }) => rest - submissions, done);
  return (
    <div class="row" role="status">
      {status === 'searching' && <progress max={total} value={done} aria-label={t('Progress of the search')} />}
      {t(
        'Searched {searched} of {total} accepted submissions. {failed, plural, =0 {None fails} one {# fails} other {# fail}}.',
        { searched, total, failed },
      )}
    </div>
  );
}

function Findings({ contest, search, reload }: { contest: Contest; search: StressSearch; reload: () => void }): VNode {
  const [language] = useReadingLanguage();
  // By the input too, since a new search may find another one for the same submission.
  const [choices, setChoices] = useState<Readonly<Record<string, Choice>>>({});
  const [rejudges, setRejudges] = useState<readonly { id: number; problem: string }[]>([]);
  const getKey = ({ id, input }: FoundCounterexample): string => `${id} ${input}`;
  const getChoice = (found: FoundCounterexample): Choice => choices[getKey(found)] ?? getDefaultChoice(found);
  const chosen = search.counterexamples.filter((found) => found.state === 'new' && getChoice(found).isChosen);
  function nameProblem(id: string): string {
    const problem = contest.problems.find((one) => one.id === id);
    return problem ? `${problem.label}. ${pickTitle(problem, language)}` : id;
  }
  async function addAndRejudge(): Promise<void> {
    if (chosen.some((found) => found.subtasks.length > 0 && getChoice(found).subtask === undefined))
      throw new Error(t('Choose a subtask for each test first.'));
    const counterexamples = chosen.map((found) => ({
      id: found.id,
      subtask: getChoice(found).subtask,
      confirmed: true,
    }));
    const { problems } = await callApi('POST /api/v1/contests/:contest/stress-search/tests', {
      params: { contest: contest.id },
      body: { counterexamples },
    });
    for (const problem of problems) {
      const { id } = await callApi('POST /api/v1/rejudges', { body: { contest: contest.id, problem } });
      setRejudges((earlier) => [...earlier, { id, problem }]);
    }
    reload();
  }
  return (
    <>
      {search.skipped.map(({ problem, reason, submissions }) => (
        <Notice tone="warn">
          <a href={buildPath('admin', 'problems', problem)}>{nameProblem(problem)}</a>{' '}
          {t('{submissions, plural, one {# submission was} other {# submissions were}} not searched: {reason}', {
            submissions,
            reason,
          })}
        </Notice>
      ))}
      {search.counterexamples.map((found) => (
        <CounterexampleView
          key={found.id}
          contest={contest.id}
          title={nameProblem(found.problem)}
          found={found}
          choice={getChoice(found)}
          onChange={(choice) => setChoices({ ...choices, [getKey(found)]: choice })}
        />
      ))}
      {chosen.length > 0 && (
        <div class="row">
          <ActionButton
            label={t('Add the tests and rejudge')}
            warning={t(
              '{count, plural, one {# secret test} other {# secret tests}} will be added, and will count wherever the problems are used. The submissions here will be judged again, and the results will follow.',
              { count: chosen.length },
            )}
            run={addAndRejudge}
          />
        </div>
      )}
      {rejudges.map(({ id, problem }) => (
        <Notice tone="good">
          <a href={buildPath('admin', 'rejudges', id)}>
            {t('See the rejudge of {problem}', { problem: nameProblem(problem) })}
          </a>
        </Notice>
      ))}
    </>
  );
}

/** The stress search of a contest's accepted submissions. */
export function WrongSolutions({ contest }: { contest: Contest }): VNode {
  const params = { contest: contest.id };
  const resource = useResource(
    'GET /api/v1/contests/:contest/stress-search',
    { params },
    ({ type }) => type === 'queue',
  );
  async function start(): Promise<void> {
    resource.set(await callApi('PUT /api/v1/contests/:contest/stress-search', { params, body: {} }));
  }
  async function stop(): Promise<void> {
    await callApi('DELETE /api/v1/contests/:contest/stress-search', { params });
    resource.reload();
  }
  return (
    <Card title={t('Wrong solutions that passed')}>
      <p>
        {t(
          'Each accepted submission is compared with the right solution on new inputs, for a few seconds. This runs only while the server has nothing to judge, and changes no verdict by itself.',
        )}
      </p>
      <Loaded from={resource}>
        {(search) => (
          <>
            <div class="row">
              {search.status === 'searching' ? (
                <ActionButton label={t('Stop')} run={stop} />
              ) : (
                <ActionButton label={t('Look for wrong solutions that passed')} run={start} />
              )}
            </div>
            <Progress search={search} />
            <Findings contest={contest} search={search} reload={resource.reload} />
          </>
        )}
      </Loaded>
    </Card>
  );
}
