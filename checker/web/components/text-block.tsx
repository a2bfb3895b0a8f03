import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { spellInvisible } from '../../../generators/base/tokens.js';

/** Longer text may scroll, so it must be focusable for keyboard users. */
const MAX_UNSCROLLED_LENGTH = 14;

function copy(text: string): boolean {
  function handleCopy(event: ClipboardEvent): void {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  }
  document.addEventListener('copy', handleCopy);
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- navigator.clipboard is unavailable over plain HTTP.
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
  /** Shows invisible characters and unusual spaces as escapes. The copy button still copies the original. */
  readonly spellsInvisible?: boolean;
}

/** Preformatted text with a copy button. Renders nothing if `text` is null or undefined. */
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
