import type { VNode } from 'preact';
import { useAsyncAction } from '../components/action.js';
import { ErrorNotice } from '../components/page.js';

interface FileButtonProps {
  readonly label: string;
  readonly accept?: string;
  readonly onChoose: (file: File) => Promise<unknown>;
}

/** A button that asks for a file, and acts on it at once. */
export function FileButton({ label, accept, onChoose }: FileButtonProps): VNode {
  const { runAction, isBusy, error } = useAsyncAction();
  function choose(input: HTMLInputElement): void {
    const [file] = input.files ?? [];
    // Clearing the input lets the same file be chosen again.
    if (file) runAction(() => onChoose(file).finally(() => (input.value = '')));
  }
  return (
    <>
      <label class="button file-button">
        {isBusy ? `${label}…` : label}
        <input
          type="file"
          class="unseen"
          accept={accept}
          disabled={isBusy}
          onChange={({ currentTarget }) => choose(currentTarget)}
        />
      </label>
      <ErrorNotice error={error} />
    </>
  );
}
