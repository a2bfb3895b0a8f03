import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { spellInvisible } from '../../../generators/base/tokens.js';

/** A text of more characters may scroll, so the keyboard must reach it. */
const MAX_UNSCROLLED_LENGTH = 14;

function copy(text: string): boolean {
  function handleCopy(event: ClipboardEvent): void {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  }
  document.addEventListener('copy', handleCopy);
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- navigator.clipboard is absent on a hall's plain HTTP.
  const isCopied = document.execCommand('copy');
  document.removeEventListener('copy', handleCopy);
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

interface TextBlockProps {
  readonly label: string;
  readonly text: string | null | undefined;
  readonly wraps?: boolean;
  /** Shows invisible and look-alike spaces as escapes. They are copied as they are. */
  readonly spellsInvisible?: boolean;
}

/** Text exactly as a program reads or writes it. With no text there is no block. */
export function TextBlock({ label, text, wraps, spellsInvisible }: TextBlockProps): VNode | null {
  if (text === null || text === undefined) return null;
  const shown = spellsInvisible ? spellInvisible(text) : text;
  return (
    <figure class="block">
      <figcaption>
        {label}
        {text !== '' && <CopyButton what={label} text={text} />}
      </figcaption>
      <pre class={wraps ? 'as-typed' : undefined} tabIndex={text.length > MAX_UNSCROLLED_LENGTH ? 0 : undefined}>
        {text === '' ? <i class="muted">nothing</i> : shown}
      </pre>
    </figure>
  );
}
