import type { VNode } from 'preact';
import type { Problem, Sample } from '../../server/api/index.js';
import { formatBytes } from '../components/format.js';
import { TextBlock } from '../components/text-block.js';
import { t } from '../i18n/translate.js';

/** A longer line needs more than half of a phone's width. */
const LONG_LINE = /.{17}/;

function Side({ sample, side, label }: { sample: Sample; side: 'input' | 'answer'; label: string }): VNode {
  const cut = sample.cut?.find((each) => each.side === side);
  const text = cut ? sample[side]?.replace(/\.\.\.$/, '') : sample[side];
  return <TextBlock label={label} text={text} cut={cut && { bytes: cut.bytes, download: cut.url }} />;
}

/** The samples from the index `from` up to `to`. */
export function Samples({
  samples,
  from = 0,
  to,
}: Pick<Problem, 'samples'> & { from?: number; to?: number }): VNode | null {
  const shown = samples.slice(from, to);
  if (shown.length === 0) return null;
  return (
    <section class="stack tight samples">
      {from === 0 && <h2>{t('Samples')}</h2>}
      {shown.map((sample, at) => (
        <div class={LONG_LINE.test(`${sample.input}\n${sample.answer ?? ''}`) ? 'blocks long-lines' : 'blocks'}>
          <Side sample={sample} side="input" label={t('Input {number}', { number: from + at + 1 })} />
          <Side sample={sample} side="answer" label={t('Output {number}', { number: from + at + 1 })} />
        </div>
      ))}
    </section>
  );
}

export function Attachments({ attachments }: Pick<Problem, 'attachments'>): VNode | null {
  if (attachments.length === 0) return null;
  return (
    <section class="stack tight">
      <h2>{t('Attachments')}</h2>
      <ul class="attachments">
        {attachments.map(({ name, bytes, url }) => (
          <li>
            <a href={url} download>
              {name}
            </a>{' '}
            <span class="muted small">{bytes < 1024 ? `${bytes} B` : formatBytes(bytes)}</span>
          </li>
        ))}
      </ul>
    </section>
  );
}
