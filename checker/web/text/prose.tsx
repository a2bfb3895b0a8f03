import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { ProblemText } from '../../server/api/index.js';
import { Loading, Notice } from '../components/page.js';

const PARSERS = {
  markdown: () => import('./markdown.js'),
  latex: () => import('./latex.js'),
  html: () => import('./html.js'),
};

async function renderText({ kind, source, url }: ProblemText): Promise<VNode> {
  if (kind === 'pdf') {
    return (
      <a class="button" href={url} target="_blank" rel="noreferrer">
        Open the PDF
      </a>
    );
  }
  try {
    const [{ parseToTree }, { renderTree }] = await Promise.all([PARSERS[kind](), import('./render.js')]);
    return renderTree(parseToTree(source), url);
  } catch {
    return (
      <div class="stack">
        <Notice tone="warn">This text could not be typeset, so here is its source.</Notice>
        <p class="as-typed">{source}</p>
      </div>
    );
  }
}

/** A statement or an editorial. */
export function Prose({ text }: { text: ProblemText }): VNode {
  const [content, setContent] = useState<VNode>();
  useEffect(() => {
    let isWanted = true;
    void renderText(text).then((made) => isWanted && setContent(made));
    return () => void (isWanted = false);
  }, [text.url, text.source]);
  return (
    <div class="prose" lang={text.language}>
      {content ?? <Loading />}
    </div>
  );
}
