import type { VNode } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Failure, type Parent } from './page.js';

export interface Attempts {
  /** Runs the work, unless earlier work is still running. */
  readonly attempt: (work: () => Promise<unknown>) => void;
  readonly isBusy: boolean;
  readonly error?: Error;
}

export function useAttempts(): Attempts {
  const [state, setState] = useState<Omit<Attempts, 'attempt'>>({ isBusy: false });
  const isRunning = useRef(false);
  function attempt(work: () => Promise<unknown>): void {
    if (isRunning.current) return;
    isRunning.current = true;
    setState({ isBusy: true });
    work()
      .then(
        () => setState({ isBusy: false }),
        (error: unknown) => setState({ isBusy: false, error: error as Error }),
      )
      .finally(() => (isRunning.current = false));
  }
  return { ...state, attempt };
}

export function Dialog({ title, onClose, children }: Parent & { title: string; onClose: () => void }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const { current } = dialog;
    current?.showModal();
    // Closing, unlike removal, gives the focus back.
    return () => current?.close();
  }, []);
  return (
    <dialog ref={dialog} class="card" aria-labelledby={id} onClose={onClose}>
      <div class="stack">
        <h2 id={id}>{title}</h2>
        {children}
      </div>
    </dialog>
  );
}

interface Question {
  /** The label of the button that agrees. */
  readonly label: string;
  readonly warning: string;
  readonly answer: (agrees: boolean) => void;
}

/** Gives a function that asks whether the user means it, and the dialog to render while it does. */
export function useConfirmation(): [
  ask: (label: string, warning: string) => Promise<boolean>,
  dialog: VNode | undefined,
] {
  const [question, setQuestion] = useState<Question>();
  async function ask(label: string, warning: string): Promise<boolean> {
    const agrees = await new Promise<boolean>((answer) => setQuestion({ label, warning, answer }));
    setQuestion(undefined);
    return agrees;
  }
  const dialog = question && (
    <Dialog title={`${question.label}?`} onClose={() => question.answer(false)}>
      <p>{question.warning}</p>
      <div class="row">
        <button type="button" onClick={() => question.answer(false)}>
          Cancel
        </button>
        <button type="button" class="primary" onClick={() => question.answer(true)}>
          {question.label}
        </button>
      </div>
    </Dialog>
  );
  return [ask, dialog];
}

interface ActionProps {
  readonly label: string;
  readonly run: () => Promise<unknown>;
  /** What will happen. If given, the user must agree to it first. */
  readonly warning?: string;
}

/** A button that changes something on the server. */
export function Action({ label, run, warning }: ActionProps): VNode {
  const { attempt, isBusy, error } = useAttempts();
  const [ask, dialog] = useConfirmation();
  async function press(): Promise<void> {
    if (warning === undefined || (await ask(label, warning))) attempt(run);
  }
  return (
    <>
      <button type="button" aria-disabled={isBusy} onClick={() => void press()}>
        {label}
      </button>
      {dialog}
      <Failure error={error} />
    </>
  );
}
