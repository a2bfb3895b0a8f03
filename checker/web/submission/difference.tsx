import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { spellInvisible } from '../../../generators/base/tokens.js';
import { type Excerpt, isPartial } from '../../run/check/difference.js';
import type { FailedCase } from '../../run/result.js';
import { CopyButton } from '../components/text-block.js';

interface NumberedBlockProps {
  readonly label: string;
  readonly firstLine: number;
  readonly lines: readonly ComponentChildren[];
  readonly hasMore?: boolean;
  readonly copied: string | undefined;
}

/** Part of a text, with its line numbers. It starts scrolled to its mark. */
function NumberedBlock({ label, firstLine, lines, hasMore, copied }: NumberedBlockProps): VNode {
  const element = useRef<HTMLPreElement>(null);
  useLayoutEffect(() => {
    const block = element.current as HTMLPreElement;
    // It has no size until the details that it may be in are opened.
    const observer = new ResizeObserver(() => {
      const mark = block.querySelector('mark');
      if (mark) block.scrollLeft = mark.offsetLeft + mark.offsetWidth - 0.75 * block.clientWidth;
    });
    observer.observe(block);
    return () => observer.disconnect();
  }, []);
  return (
    <figure class="block">
      <figcaption>
        {label}
        {copied && <CopyButton what={label} text={copied} />}
      </figcaption>
      <pre ref={element} class="numbered" tabIndex={0}>
        {[...lines, ...(hasMore ? ['…'] : [])].map((line, at) => (
          <span data-line={at < lines.length ? firstLine + at : ''}>
            <span>
              {line}
              {'\n'}
            </span>
          </span>
        ))}
      </pre>
    </figure>
  );
}

interface ExcerptBlockProps {
  readonly label: string;
  readonly tone: 'good' | 'bad';
  readonly of: Excerpt;
  /** The text from its start, which can be copied if the excerpt is all of it. */
  readonly text: string | undefined;
}

export function ExcerptBlock({ label, tone, of, text }: ExcerptBlockProps): VNode {
  const { line, before, head, marked, tail, after, hasMore } = of;
  const isEnd = head + marked + tail === '' && after.length === 0;
  const markedLine = (
    <>
      {spellInvisible(head)}
      <mark class={tone}>{isEnd ? <i>{line === 1 ? 'nothing' : 'the end'}</i> : spellInvisible(marked) || ' '}</mark>
      {spellInvisible(tail)}
    </>
  );
  const lines = [...before.map(spellInvisible), markedLine, ...after.map(spellInvisible)];
  return (
    <NumberedBlock
      label={label}
      firstLine={line - before.length}
      lines={lines}
      hasMore={hasMore}
      copied={isPartial(of) ? undefined : text}
    />
  );
}

export function CaseBlock({ of: { number, count, line, input } }: { of: FailedCase }): VNode {
  const lines = spellInvisible(input).split('\n');
  return <NumberedBlock label={`Case ${number} of ${count}`} firstLine={line} lines={lines} copied={input} />;
}
