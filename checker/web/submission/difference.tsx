import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { spellInvisible } from '../../../generators/base/tokens.js';
import { type Excerpt, isPartial } from '../../run/check/difference.js';
import type { FailedCase } from '../../run/result.js';
import { CopyButton, type Cut, CutNote } from '../components/text-block.js';
import { t } from '../i18n/translate.js';

interface NumberedBlockProps {
  readonly label: string;
  readonly firstLine: number;
  readonly lines: readonly ComponentChildren[];
  readonly hasMore?: boolean;
  readonly copied: string | undefined;
  readonly cut?: Cut;
}

/** Part of a text, with its line numbers. It starts scrolled to its mark. */
function NumberedBlock({ label, firstLine, lines, hasMore, copied, cut }: NumberedBlockProps): VNode {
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
      {cut && <CutNote what={label} cut={cut} />}
    </figure>
  );
}

interface ExcerptBlockProps {
  readonly label: string;
  readonly tone: 'good' | 'bad';
  readonly of: Excerpt;
  /** The whole text, which can be copied if the excerpt is all of it. */
  readonly text: string | undefined;
}

export function ExcerptBlock({ label, tone, of, text }: ExcerptBlockProps): VNode {
  const { line, before, head, marked, tail, after, hasMore } = of;
  const isEnd = head + marked + tail === '' && after.length === 0;
  const markedLine = (
    <>
      {spellInvisible(head)}
      <mark class={tone}>
        {isEnd ? <i>{line === 1 ? t('nothing') : t('the end')}</i> : spellInvisible(marked) || ' '}
      </mark>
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

export function CaseBlock({
  of: { number, count, line, input },
  cut,
}: {
  of: FailedCase;
  cut: Cut | undefined;
}): VNode {
  const lines = spellInvisible(input).split('\n');
  const label = t('Case {number} of {count}', { number, count });
  return <NumberedBlock label={label} firstLine={line} lines={lines} copied={cut ? undefined : input} cut={cut} />;
}
