/** The user's preferred language for statements and titles. */
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ProblemSummary, ProblemText } from '../../server/api/index.js';
import { locale } from '../i18n/locale.js';
import { t } from '../i18n/translate.js';

/** It has no account's prefix, so that the choice survives signing in. Switching the pages' language starts afresh. */
const STORAGE_KEY = `grundy-reading-language/${locale}`;

/** The language of the pages, or the browser's own if the pages are in English only for want of that. */
function getDefaultLanguage(): string {
  const own = navigator.language.toLowerCase();
  return own.startsWith('zh') === (locale === 'zh') ? own : locale;
}

export function useReadingLanguage(): [language: string, set: (language: string) => void] {
  const [chosen, setChosen] = useState(() => localStorage.getItem(STORAGE_KEY));
  function set(language: string): void {
    setChosen(language);
    try {
      localStorage.setItem(STORAGE_KEY, language);
    } catch {
      // The storage is full, so the choice lasts only for this page.
    }
  }
  return [chosen ?? getDefaultLanguage(), set];
}

/** In that language itself. */
function getLanguageName(code: string): string {
  try {
    const name = new Intl.DisplayNames(code, { type: 'language' }).of(code) ?? code;
    return name.replace(/^./u, (first) => first.toUpperCase());
  } catch {
    return code;
  }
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

export function pickTitle({ id, names }: Pick<ProblemSummary, 'id' | 'names'>, language: string): string {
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
    <div class="switch" role="group" aria-label={t('Language of the statement')}>
      {codes.map((code) => (
        <button lang={code} aria-pressed={code === pickLanguage(codes, language)} onClick={() => onChange(code)}>
          {getLanguageName(code)}
        </button>
      ))}
    </div>
  );
}
