import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Submission } from '../../server/api/index.js';
import { useLiveEvents } from '../data/live.js';
import { buildPath } from '../data/paths.js';
import { type Resource, useResource } from '../data/resource.js';
import { useLanguageName, useSession } from '../data/session.js';
import { TextBlock } from '../components/text-block.js';
import { Loaded, type WithChildren } from '../components/page.js';
import { Time } from '../components/time.js';
import { t } from '../i18n/translate.js';
import { TestSquares, TestDetails, formatUsage } from './tests.js';
import { VerdictLine } from './verdict.js';

/** Fetches a submission, and updates it as each test is judged. */
export function useLiveSubmission(id: number): Resource<Submission> {
  const resource: Resource<Submission> = useResource(
    'GET /api/v1/submissions/:id',
    { params: { id } },
    // The end of a contest reveals what was withheld.
    (event) =>
      event.type === 'submission'
        ? event.submission.id === id
        : event.type === 'contest' && resource.value?.guarded === true,
  );
  useLiveEvents((event) => {
    const { value } = resource;
    if (event.type !== 'tests' || event.submission !== id || value?.status === 'done') return;
    if (value && event.from <= value.tests.length) {
      const tests = [...value.tests.slice(0, event.from), ...event.tests];
      resource.set({ ...value, status: 'judging', tests, totalTests: event.total });
    } else resource.reload();
  });
  return resource;
}

/** The compiler's message, or the cause of a judge error. */
export function JudgeMessage({
  of: { verdict, message },
}: {
  of: Pick<Submission, 'verdict' | 'message'>;
}): VNode | null {
  const { isAdmin } = useSession();
  if (verdict === 'JE') return isAdmin ? <TextBlock label={t('Cause')} text={message} wraps /> : <p>{message}</p>;
  return verdict === 'CE' && message !== '' ? <TextBlock label={t('Compiler message')} text={message} /> : null;
}

function FailureDetails({
  submission: { problem, tests, counterexample, shrinking, guarded },
}: {
  submission: Submission;
}): VNode | null {
  const failed = tests.find(({ verdict }) => verdict !== 'AC');
  if (!failed) return null;
  const details = (
    <>
      <TestDetails test={failed} problem={problem} />
      {guarded && failed.message === '' && (
        <p class="muted">{t('This test is secret while a contest or homework uses the problem.')}</p>
      )}
    </>
  );
  if (counterexample) {
    return (
      <>
        <section class="stack tight" aria-label={t('Counterexample')}>
          <h3>{t('The smallest failing input found')}</h3>
          <TestDetails test={counterexample} />
          <p class="as-typed">{counterexample.explanation}</p>
          {counterexample.validity === 'inferred' && (
            <p class="muted">
              {t('Its format was inferred from the tests, so check that the statement allows this input.')}
            </p>
          )}
        </section>
        <details>
          <summary>{t('Failed test {name}', { name: failed.name })}</summary>
          <div class="stack tight">{details}</div>
        </details>
      </>
    );
  }
  return (
    <div class="stack tight">
      <h3>{t('Failed on test {name}', { name: failed.name })}</h3>
      {details}
      {shrinking && <p class="muted waiting">{t('Looking for a smaller failing input…')}</p>}
    </div>
  );
}

export function Outcome({ submission, children }: WithChildren & { submission: Submission }): VNode {
  const { tests, totalTests, status } = submission;
  const total = Math.max(totalTests ?? 0, tests.length);
  const last = tests.at(-1);
  return (
    <section class="card stack" aria-label={t('Verdict')}>
      <h2 class="unseen">{t('Verdict')}</h2>
      <div class="stack tight">
        {children}
        <div class="row apart">
          <VerdictLine of={submission} />
          <span class="row muted small">
            {status !== 'done' && last
              ? `${t('Test {number} of {total}', { number: tests.length, total })} · ${formatUsage(last)}`
              : formatUsage(submission)}
          </span>
        </div>
        {total > 0 && <TestSquares tests={tests} total={total} />}
      </div>
      {submission.guarded && last && (
        <p class="muted small">
          {t('While the tests are secret, time and memory are rounded up to a tenth of the limit.')}
        </p>
      )}
      {submission.samplesOnly && submission.verdict !== null && (
        <p class="muted small">{t('Only the samples are shown until the end. Your last submission counts.')}</p>
      )}
      <JudgeMessage of={submission} />
      {status === 'done' && <FailureDetails submission={submission} />}
    </section>
  );
}

/** Keeps its content scrolled into view as it grows, until the user types, clicks or scrolls. */
export function KeepInView({ isActive, children }: WithChildren & { isActive: boolean }): VNode {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!isActive) return undefined;
    const target = element.current as HTMLElement;
    const observer = new ResizeObserver(() => target.scrollIntoView({ block: 'nearest' }));
    const following = new AbortController();
    following.signal.onabort = () => observer.disconnect();
    for (const type of ['keydown', 'pointerdown', 'wheel'])
      addEventListener(type, () => following.abort(), { signal: following.signal, passive: true });
    observer.observe(target);
    return () => following.abort();
  }, []);
  return (
    <div ref={element} class="arrival">
      {children}
    </div>
  );
}

/** The verdict card below the editor. It names its submission, since the editor may hold something else by now. */
export function LatestSubmission({ id, editorSource }: { id: number; editorSource: string }): VNode {
  const languageName = useLanguageName();
  return (
    <Loaded from={useLiveSubmission(id)}>
      {(submission) => (
        <Outcome submission={submission}>
          <div class="row apart muted small">
            <span>
              {t('Submission #{id}', { id })} · {languageName(submission.language)} ·{' '}
              <Time at={submission.submittedAt} />
            </span>
            <a href={buildPath('submissions', id)}>{t('Details')}</a>
          </div>
          {submission.source !== editorSource && (
            <p class="muted small">{t('The source in the editor has changed since.')}</p>
          )}
        </Outcome>
      )}
    </Loaded>
  );
}
