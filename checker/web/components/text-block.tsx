import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { spellInvisible } from '../../../generators/base/tokens.js';
import { t } from '../i18n/translate.js';
import { formatBytes } from './format.js';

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
      {isCopied ? t('Copied') : t('Copy')}
      <span class="unseen"> {what}</span>
    </button>
  );
}

export interface Cut {
  /** The size of the whole text. */
  readonly bytes: number;
  readonly download?: string;
}

export function CutNote({ what, cut: { bytes, download } }: { what: string; cut: Cut }): VNode {
  return (
    <p class="cut muted small">
      {t('Cut: this is only the start of {size}.', { size: formatBytes(bytes) })}{' '}
      {download && (
        <a href={download} download>
          {t('Download it whole')}
          <span class="unseen"> ({what})</span>
        </a>
      )}
    </p>
  );
}

interface TextBlockProps {
  readonly label: string;
  readonly text: string | null | undefined;
  readonly wraps?: boolean;
  /** Shows invisible characters and unusual spaces as escapes. The copy button still copies the original. */
  readonly spellsInvisible?: boolean;
  /** Set if `text` is only the start. It then has no copy button, since a copy would pass for the whole. */
  readonly cut?: Cut;
}

/** Preformatted text with a copy button. Renders nothing if `text` is null or undefined. */
export function TextBlock({ label, text, wraps, spellsInvisible, cut }: TextBlockProps): VNode | null {
  if (text === null || text === undefined) return null;
  const shown = spellsInvisible ? spellInvisible(text) : text;
  return (
    <figure class="block">
      <figcaption>
        {label}
        {text !== '' && !cut && <CopyButton what={label} text={text} />}
      </figcaption>
      <pre class={wraps ? 'as-typed' : undefined} tabIndex={text.length > MAX_UNSCROLLED_LENGTH ? 0 : undefined}>
        {text === '' ? <i class="muted">{t('nothing')}</i> : shown}
      </pre>
      {cut && <CutNote what={label} cut={cut} />}
    </figure>
  );
}
