import type { Properties } from 'hast';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { t } from '../i18n/translate.js';
import { GapMark } from './gap.js';
import type { Picture } from './pdf-picture.js';

const PDF = /\.pdf$|^data:application\/pdf/i;

/** Takes a number of pixels, or a length in CSS. */
export function toLength(value: Properties[string]): string | undefined {
  const text = String(value);
  if (/^[\d.]+$/.test(text)) return `${text}px`;
  return /^[\d.]+(?:%|px|r?em|[cm]m|in|pt)$/.test(text) ? text : undefined;
}

function toScale(value: Properties[string]): number | undefined {
  const text = String(value);
  return Number.parseFloat(text) / (text.endsWith('%') ? 100 : 1) || undefined;
}

/** An image or a page of a PDF, at the size that the setter asked for if there is room. */
export function Figure({ properties }: { properties: Properties }): VNode {
  const src = String(properties.src);
  const isPdf = PDF.test(src);
  const [picture, setPicture] = useState<Picture>();
  const [hasFailed, setFailed] = useState(false);
  useEffect(() => {
    if (!isPdf) return;
    import('./pdf-picture.js')
      .then(({ drawPdfPage }) => drawPdfPage(src, Number(properties.dataPage ?? 1)))
      .then(setPicture, () => setFailed(true));
  }, []);
  if (hasFailed) return <GapMark gap={{ kind: 'figure-format', name: String(properties.dataName ?? '') }} />;
  if (isPdf && !picture) return <span class="loading muted">{t('Drawing the figure…')}</span>;
  const scale = toScale(properties.dataScale);
  const height = toLength(properties.height);
  const ownWidth = picture && !height && (isPdf || scale) ? picture.width * (scale ?? 1) : undefined;
  const width = toLength(properties.width ?? ownWidth);
  return (
    <img
      src={picture?.src ?? src}
      alt={properties.alt ?? ''}
      title={properties.title}
      style={{ width, maxHeight: height ?? (width && 'none') }}
      onLoad={({ currentTarget }) => !isPdf && setPicture({ src, width: currentTarget.naturalWidth })}
      onError={() => setFailed(true)}
    />
  );
}
