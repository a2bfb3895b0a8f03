import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { ErrorNotice } from '../components/page.js';
import { t } from '../i18n/translate.js';
import type { CodeView, EditHandlers } from './view.js';

interface CodeProps {
  readonly text: string;
  readonly language: string;
  /** If omitted, the editor is read-only. */
  readonly editing?: EditHandlers;
}

export function Code({ text, language, editing }: CodeProps): VNode {
  const host = useRef<HTMLDivElement>(null);
  const latest = useRef({ text, editing });
  latest.current = { text, editing };
  const [view, setView] = useState<CodeView>();
  const [error, setError] = useState<Error>();
  const fail = (): void => setError(new Error(t('The editor could not be loaded. Reload the page.')));

  useEffect(() => {
    const forwarded: EditHandlers | undefined = editing && {
      onChange: (changed) => latest.current.editing?.onChange(changed),
      onSubmit: () => latest.current.editing?.onSubmit(),
    };
    import('./view.js').then(({ mountCodeView }) => {
      if (host.current) setView(mountCodeView(host.current, latest.current.text, forwarded));
    }, fail);
  }, []);
  useEffect(() => view?.destroy, [view]);
  useLayoutEffect(() => view?.setText(text), [view, text]);
  useEffect(() => void view?.setLanguage(language).catch(fail), [view, language]);

  return (
    <>
      <ErrorNotice error={error} />
      <div ref={host} class={editing ? 'editor' : 'editor read-only'} />
    </>
  );
}
