import type { VNode } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { t } from '../i18n/translate.js';
import { ErrorNotice, type WithChildren } from './page.js';

export interface AsyncAction {
  /** Runs `work`, unless the previous action is still running. */
  readonly runAction: (work: () => Promise<unknown>) => void;
  readonly isBusy: boolean;
  readonly error?: Error;
}

export function useAsyncAction(): AsyncAction {
  const [state, setState] = useState<Omit<AsyncAction, 'runAction'>>({ isBusy: false });
  const isRunning = useRef(false);
  function runAction(work: () => Promise<unknown>): void {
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
  return { ...state, runAction };
}

export function Dialog({ title, onClose, children }: WithChildren & { title: string; onClose: () => void }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const { current } = dialog;
    current?.showModal();
    // Closing the dialog restores the focus. Only removing it would not.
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
  /** The label of the confirm button. */
  readonly label: string;
  readonly warning: string;
  readonly answer: (agrees: boolean) => void;
}

/** Returns a function that asks the user for confirmation, and the dialog to render while it waits. */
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
    <Dialog title={t('{action}?', { action: question.label })} onClose={() => question.answer(false)}>
      <p>{question.warning}</p>
      <div class="row">
        <button type="button" onClick={() => question.answer(false)}>
          {t('Cancel')}
        </button>
        <button type="button" class="primary" onClick={() => question.answer(true)}>
          {question.label}
        </button>
      </div>
    </Dialog>
  );
  return [ask, dialog];
}

interface ActionButtonProps {
  readonly label: string;
  readonly run: () => Promise<unknown>;
  /** If set, it is shown in a confirmation dialog before the action runs. */
  readonly warning?: string;
}

/** A button that changes something on the server. */
export function ActionButton({ label, run, warning }: ActionButtonProps): VNode {
  const { runAction, isBusy, error } = useAsyncAction();
  const [ask, dialog] = useConfirmation();
  async function press(): Promise<void> {
    if (warning === undefined || (await ask(label, warning))) runAction(run);
  }
  return (
    <>
      <button type="button" aria-disabled={isBusy} onClick={() => void press()}>
        {label}
      </button>
      {dialog}
      <ErrorNotice error={error} />
    </>
  );
}
