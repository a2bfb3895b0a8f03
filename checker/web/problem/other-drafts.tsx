import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Dialog } from '../components/action.js';
import { TextBlock } from '../components/text-block.js';
import { useLanguageName } from '../data/session.js';
import { t } from '../i18n/translate.js';
import type { Draft } from './draft.js';

/** Lets the user restore a draft that another tab or an opened file has replaced. */
export function OtherDrafts({ draft }: { draft: Draft }): VNode | null {
  const [isOpen, setOpen] = useState(false);
  const languageName = useLanguageName();
  if (draft.others.length === 0) return null;
  return (
    <div class="row">
      <button class="quiet" onClick={() => setOpen(true)}>
        {t('Other drafts ({count})', { count: draft.others.length })}
      </button>
      {isOpen && (
        <Dialog title={t('Other drafts')} onClose={() => setOpen(false)}>
          <p class="muted small">
            {t('These are from other tabs, or were replaced. The draft in the editor is kept too.')}
          </p>
          {draft.others.map((version, index) => (
            <div class="stack tight">
              <TextBlock
                label={t('Draft {number}, {language}', {
                  number: index + 1,
                  language: languageName(version.language ?? draft.language),
                })}
                text={version.source}
              />
              <div class="row">
                <button
                  onClick={() => {
                    setOpen(false);
                    draft.replace(version);
                  }}
                >
                  {t('Use draft {number}', { number: index + 1 })}
                </button>
              </div>
            </div>
          ))}
          <div class="row">
            <button onClick={() => setOpen(false)}>{t('Close')}</button>
          </div>
        </Dialog>
      )}
    </div>
  );
}
