/** The user's preferred language for statements and titles. */
import type { VNode } from 'preact';
import type { ProblemSummary, ProblemText } from '../../server/api/index.js';
import { useLocalStorage } from '../data/storage.js';

const NAMES: Readonly<Record<string, string>> = { en: 'English', zh: '中文' };

export function useReadingLanguage(): [language: string, set: (language: string) => void] {
  const [stored, set] = useLocalStorage('reading-language');
  return [stored ?? navigator.language, set];
}

/** Picks an exact match, else the same base language, else English, else the first code. */
function pickLanguage(codes: readonly string[], wanted: string): string | undefined {
  const hasSameBaseLanguage = (code: string): boolean => code.split('-')[0] === wanted.split('-')[0];
  return (
    codes.find((code) => code === wanted) ??
    codes.find(hasSameBaseLanguage) ??
    codes.find((code) => code === 'en') ??
    codes[0]
  );
}

export function pickTitle({ id, names }: ProblemSummary, language: string): string {
  return names[pickLanguage(Object.keys(names), language) ?? ''] ?? id;
}

export function pickText(texts: readonly ProblemText[], language: string): ProblemText | undefined {
  const code = pickLanguage(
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
        <button lang={code} aria-pressed={code === pickLanguage(codes, language)} onClick={() => onChange(code)}>
          {NAMES[code] ?? code}
        </button>
      ))}
    </div>
  );
}
