import { useReducer, useRef } from 'preact/hooks';
import { capitalise } from '../components/format.js';
import { callApi, RequestError } from '../data/request.js';
import { useTabStorage } from '../data/storage.js';
import { t } from '../i18n/translate.js';
import { useIdempotency } from './idempotency.js';

/** The server replies as soon as it has stored the program, so a longer wait means that the connection has stalled. */
const TIMEOUT_MS = 30_000;

/** What came of the last press of Submit or Run. */
export type Attempt =
  | { readonly kind: 'submission' | 'run'; readonly id: number; readonly contest?: string }
  | { readonly kind: 'failure'; readonly message: string };

interface Program {
  readonly language: string;
  readonly source: string;
}

export interface Attempts {
  /** Undefined while a request is on its way. */
  readonly latest: Attempt | undefined;
  /** False if `latest` is from before a reload, or a visit to another page. */
  readonly isFresh: boolean;
  readonly isSending: boolean;
  readonly submit: (program: Program) => void;
  /** A null input means the samples. */
  readonly run: (program: Program, input: string | null) => void;
}

function describeUnconfirmed(): string {
  return t(
    'The server has not confirmed this submission. Unless it appears under your submissions, press Submit again.',
  );
}

function describeFailure(kind: 'submission' | 'run', error: Error): string {
  const reason = capitalise(error.message);
  if (kind === 'run') return t('Not run. {reason}', { reason });
  const isUncertain = error instanceof RequestError && error.isUncertain;
  return isUncertain ? `${describeUnconfirmed()}\n${reason}` : t('Not submitted. {reason}', { reason });
}

/** Submits and runs programs. The tab remembers the last attempt at each problem, so that it survives Back. */
export function useAttempts(problem: string, contest: string | undefined): Attempts {
  const sendOnce = useIdempotency();
  const [stored, store] = useTabStorage(`attempt/${problem}`);
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const pending = useRef(new Set<string>()).current;
  const presses = useRef(0);
  const save = (attempt: Attempt | null): void => store(JSON.stringify(attempt));

  async function send(
    kind: 'submission' | 'run',
    program: Program,
    post: () => Promise<{ id: number }>,
  ): Promise<void> {
    // A press that repeats a request on its way is answered by that request.
    const request = JSON.stringify([kind, program]);
    if (pending.has(request)) return;
    pending.add(request);
    const press = ++presses.current;

    // This is what a reload finds, if it comes before the reply.
    save(kind === 'submission' ? { kind: 'failure', message: describeUnconfirmed() } : null);
    let attempt: Attempt;
    try {
      if (program.source.trim() === '') throw new Error(t('Write a solution first, or open a file.'));
      attempt = { kind, id: (await post()).id, contest };
    } catch (error) {
      attempt = { kind: 'failure', message: describeFailure(kind, error as Error) };
    }
    pending.delete(request);
    // A submission that failed is shown whatever was pressed since.
    if (press === presses.current || (kind === 'submission' && attempt.kind === 'failure')) save(attempt);
    redraw(undefined);
  }

  const latest = (JSON.parse(stored ?? 'null') as Attempt | null) ?? undefined;
  // A verdict from practice or from another contest would pass for one in this contest.
  const isElsewhere = latest?.kind === 'submission' && contest !== undefined && latest.contest !== contest;
  return {
    latest: pending.size > 0 || isElsewhere ? undefined : latest,
    isFresh: presses.current > 0,
    isSending: pending.size > 0,
    submit({ language, source }) {
      const body = { problem, contest, language, source };
      const post = (key: string): Promise<{ id: number }> =>
        callApi('POST /api/v1/submissions', { body, headers: { 'Idempotency-Key': key }, timeoutMs: TIMEOUT_MS });
      void send('submission', body, () => sendOnce(body, post));
    },
    run({ language, source }, input) {
      const body = { problem, language, source, input };
      if (pending.size === 0)
        void send('run', body, () => callApi('POST /api/v1/runs', { body, timeoutMs: TIMEOUT_MS }));
    },
  };
}
