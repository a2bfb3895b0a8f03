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

interface ActionProps {
  readonly label: string;
  readonly run: () => Promise<unknown>;
  /** What will happen. If given, the user must agree to it first. */
  readonly warning?: string;
}

/** A button that changes something on the server. */
export function Action({ label, run, warning }: ActionProps): VNode {
  const { attempt, isBusy, error } = useAttempts();
  const [isAsking, setAsking] = useState(false);
  function go(): void {
    setAsking(false);
    attempt(run);
  }
  return (
    <>
      <button type="button" aria-disabled={isBusy} onClick={warning === undefined ? go : () => setAsking(true)}>
        {label}
      </button>
      {isAsking && (
        <Dialog title={`${label}?`} onClose={() => setAsking(false)}>
          <p>{warning}</p>
          <div class="row">
            <button type="button" onClick={() => setAsking(false)}>
              Cancel
            </button>
            <button type="button" class="primary" onClick={go}>
              {label}
            </button>
          </div>
        </Dialog>
      )}
      <Failure error={error} />
    </>
  );
}
