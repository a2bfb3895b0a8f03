import { type Locale, LOCALES } from '../../i18n/message.js';

/** It has no account's prefix, so that the choice survives signing in and out. */
const STORAGE_KEY = 'grundy-locale';

function findLocale(tag: string | null): Locale | undefined {
  return LOCALES.find((known) => known === tag?.split('-')[0]);
}

/** The language of the pages: the one chosen in this browser, or else the browser's own. */
export const locale: Locale =
  [localStorage.getItem(STORAGE_KEY), ...navigator.languages].map(findLocale).find(Boolean) ?? 'en';

export function switchLocale(to: Locale): void {
  localStorage.setItem(STORAGE_KEY, to);
  location.reload();
}

/** The tag for `Intl` and for the `lang` attribute. English follows the browser's variety, such as en-GB. */
export const languageTag =
  locale === 'zh' ? 'zh-CN' : (navigator.languages.find((tag) => findLocale(tag) === 'en') ?? 'en');
