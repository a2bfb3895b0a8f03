import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { ProblemText } from '../../server/api/index.js';
import { Loading, Notice } from '../components/page.js';

const PARSERS = {
  markdown: () => import('../../statement/markdown.js'),
  latex: () => import('../../statement/latex/convert.js'),
  html: () => import('../../statement/html.js'),
};

interface ProseProps {
  readonly text: ProblemText;
  /** Gives the URL of an image that the server does not have yet, by its path as written. */
  readonly resolveImage?: ((path: string) => string | undefined) | undefined;
}

async function renderText({ text: { kind, source, url }, resolveImage }: ProseProps): Promise<VNode> {
  if (kind === 'pdf') {
    return (
      <a class="button" href={url} target="_blank" rel="noreferrer">
        Open the PDF
      </a>
    );
  }
  try {
    const [{ parseToTree }, { renderTree }] = await Promise.all([PARSERS[kind](), import('./render.js')]);
    return renderTree(parseToTree(source), url, resolveImage);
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
export function Prose({ text, resolveImage }: ProseProps): VNode {
  const [content, setContent] = useState<VNode>();
  useEffect(() => {
    let isWanted = true;
    void renderText({ text, resolveImage }).then((made) => isWanted && setContent(made));
    return () => void (isWanted = false);
  }, [text.url, text.source, resolveImage]);
  return (
    <div class="prose" lang={text.language}>
      {content ?? <Loading />}
    </div>
  );
}
