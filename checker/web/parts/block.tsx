import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';

function copy(text: string): boolean {
  function supply(event: ClipboardEvent): void {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  }
  document.addEventListener('copy', supply);
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- navigator.clipboard is absent on a hall's plain HTTP.
  const isCopied = document.execCommand('copy');
  document.removeEventListener('copy', supply);
  return isCopied;
}

export function CopyButton({ what, text }: { what: string; text: string }): VNode {
  const [isCopied, setCopied] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setCopied(false), 1500);
    return () => clearTimeout(timer);
  }, [isCopied]);
  return (
    <button type="button" class="quiet" aria-live="polite" onClick={() => setCopied(copy(text))}>
      {isCopied ? 'Copied' : 'Copy'}
      <span class="unseen"> {what}</span>
    </button>
  );
}

/** Text exactly as a program reads or writes it. With no text there is no block. */
export function Block({ label, text }: { label: string; text: string | null | undefined }): VNode | null {
  if (text === null || text === undefined) return null;
  return (
    <figure class="block">
      <figcaption>
        {label}
        {text !== '' && <CopyButton what={label} text={text} />}
      </figcaption>
      <pre>{text === '' ? <i class="muted">nothing</i> : text}</pre>
    </figure>
  );
}
