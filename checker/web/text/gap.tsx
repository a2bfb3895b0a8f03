import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Gap } from '../../statement/tree/gaps.js';
import { t } from '../i18n/translate.js';

function describe({ kind, name }: Gap): string {
  switch (kind) {
    case 'drawing':
      return t('A drawing cannot be shown here');
    case 'formula':
      return t('A formula cannot be shown');
    case 'missing-figure':
      return t('Missing figure: {name}', { name });
    case 'figure-format':
      return t('The figure {name} cannot be shown', { name });
    case 'remote-figure':
      return t('A picture on another site');
    case 'include':
      return t('Missing part: {name}', { name });
    case 'reference':
      return t('Unknown reference: {name}', { name });
    case 'text':
      return t('This text could not be typeset, so here is its source.');
    case 'rest':
      return t('The rest of this text is too long to show.');
    default:
      return t('Cannot show {name}', { name });
  }
}

/** Marks a part of a statement that cannot be shown. A formula's source is a click away, as it may matter to a solver. */
export function GapMark({ gap }: { gap: Gap }): VNode {
  const [isOpen, setOpen] = useState(false);
  if (gap.kind === 'remote-figure') {
    return (
      <a class="gap" href={gap.name} target="_blank" rel="noreferrer">
        {gap.detail || describe(gap)}
      </a>
    );
  }
  return (
    <mark class="gap">
      {describe(gap)}
      {gap.kind === 'formula' && (
        <button type="button" aria-expanded={isOpen} title={gap.detail} onClick={() => setOpen(!isOpen)}>
          {t('Its source')}
        </button>
      )}
      {isOpen && <code>{gap.name}</code>}
    </mark>
  );
}
