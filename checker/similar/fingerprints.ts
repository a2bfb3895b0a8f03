import { WinnowFilter } from '@dodona/dolos-core';
import type { Token } from './lexer.js';

/** A fingerprint is the hash of this many tokens in a row. */
export const KGRAM_TOKENS = 6;

/** Contest programs are short, so every fingerprint is kept. */
const filter = new WinnowFilter(KGRAM_TOKENS, 1);

/** The fingerprint that starts at each token of a section, as far as one fits. A shorter section has one. */
export function computeFingerprints(section: readonly Token[]): number[] {
  const texts = section.map(({ text }) => text);
  while (texts.length < KGRAM_TOKENS) texts.push('');
  return filter.fingerprints(texts).map(({ hash }) => hash);
}

/** A source's fingerprints, each once and in ascending order. */
export function collectFingerprints(
  sections: readonly (readonly Token[])[],
  excluded: ReadonlySet<number>,
): Int32Array {
  return Int32Array.from(new Set(sections.flatMap(computeFingerprints).filter((hash) => !excluded.has(hash)))).sort();
}
