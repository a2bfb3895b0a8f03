import { msg } from '../../i18n/message.js';
import type { Language } from '../api/index.js';
import { HttpError } from '../base/http-error.js';
import { suggestAmong } from '../base/suggestion.js';

/** Returns the language with this id, or throws a 400 that suggests one. */
export function requireLanguage(languages: readonly Language[], language: string): Language {
  const found = languages.find(({ id }) => id === language);
  if (found) return found;
  const suggestion = suggestAmong(
    language,
    languages.map(({ id }) => id),
  );
  throw new HttpError(400, msg('this server has no language "{language}". {suggestion}', { language, suggestion }));
}
