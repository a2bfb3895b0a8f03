/** The language in which problems are read. */
import type { VNode } from 'preact';
import type { ProblemSummary, ProblemText } from '../../server/api/index.js';
import { useStored } from '../data/stored.js';

const NAMES: Readonly<Record<string, string>> = { en: 'English', zh: '中文' };

export function useReadingLanguage(): [language: string, set: (language: string) => void] {
  const [stored, set] = useStored('reading-language');
  return [stored ?? navigator.language, set];
}

/** The best of `codes` for a reader of `wanted`. */
function nearest(codes: readonly string[], wanted: string): string | undefined {
  const sameTongue = (code: string): boolean => code.split('-')[0] === wanted.split('-')[0];
  return (
    codes.find((code) => code === wanted) ?? codes.find(sameTongue) ?? codes.find((code) => code === 'en') ?? codes[0]
  );
}

export function titleOf({ id, names }: ProblemSummary, language: string): string {
  return names[nearest(Object.keys(names), language) ?? ''] ?? id;
}

export function textIn(texts: readonly ProblemText[], language: string): ProblemText | undefined {
  const code = nearest(
    texts.map((text) => text.language),
    language,
  );
  return texts.find((text) => text.language === code);
}

interface SwitchProps {
  readonly texts: readonly ProblemText[];
  readonly language: string;
  readonly onChange: (language: string) => void;
}

export function LanguageSwitch({ texts, language, onChange }: SwitchProps): VNode | null {
  const codes = [...new Set(texts.map((text) => text.language))];
  if (codes.length < 2) return null;
  return (
    <div class="switch" role="group" aria-label="Language of the statement">
      {codes.map((code) => (
        <button lang={code} aria-pressed={code === nearest(codes, language)} onClick={() => onChange(code)}>
          {NAMES[code] ?? code}
        </button>
      ))}
    </div>
  );
}
