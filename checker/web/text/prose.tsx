import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { ProblemText } from '../../server/api/index.js';
import { Loading, Notice } from '../components/page.js';
import { t } from '../i18n/translate.js';
import type { RenderedText, RenderOptions } from './render.js';

interface ProseProps extends RenderOptions {
  readonly text: ProblemText;
}

async function render({ text, ...options }: ProseProps): Promise<RenderedText> {
  const { kind, source, url } = text;
  if (kind === 'pdf') {
    const content = (
      <a class="button" href={url} target="_blank" rel="noreferrer">
        {t('Open the PDF')}
      </a>
    );
    return { content, placedSamples: 0 };
  }
  try {
    const { renderText } = await import('./render.js');
    return await renderText({ ...text, kind }, options);
  } catch {
    const content = (
      <div class="stack">
        <Notice tone="warn">{t('This text could not be typeset, so here is its source.')}</Notice>
        <p class="as-typed">{source}</p>
      </div>
    );
    return { content, placedSamples: 0 };
  }
}

/** A statement or an editorial. The samples that it does not place itself follow it. */
export function Prose(props: ProseProps): VNode {
  const { text, resolveImage, renderSamples } = props;
  const [rendered, setRendered] = useState<RenderedText>();
  useEffect(() => {
    let isWanted = true;
    void render(props).then((made) => isWanted && setRendered(made));
    return () => void (isWanted = false);
  }, [text.url, text.source, JSON.stringify(text.files), resolveImage, renderSamples]);
  return (
    <>
      <div class="prose" lang={text.language}>
        {rendered?.content ?? <Loading />}
      </div>
      {renderSamples?.(rendered?.placedSamples ?? 0, Infinity)}
    </>
  );
}
