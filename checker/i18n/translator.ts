import { IntlMessageFormat } from 'intl-messageformat';
import type { Locale, Message } from './message.js';

/** Translations by their English template. */
export type Catalogue = Readonly<Record<string, string>>;

/** Formats messages in one language. A message that the catalogue lacks stays in English. */
export class Translator {
  readonly #translations: ReadonlyMap<string, string>;
  readonly #formats = new Map<string, IntlMessageFormat>();

  constructor(
    readonly locale: Locale,
    catalogue: Catalogue = {},
  ) {
    this.#translations = new Map(Object.entries(catalogue));
  }

  readonly translate = (message: Message): string => {
    if (typeof message === 'string') return this.#translations.get(message) ?? message;
    if (Object.keys(message.values).length === 0) return this.translate(message.template);
    const values = Object.entries(message.values).map(
      ([name, value]) => [name, typeof value === 'object' ? this.translate(value) : value] as const,
    );
    return this.getFormat(message.template).format(Object.fromEntries(values)) as string;
  };

  getFormat(template: string): IntlMessageFormat {
    const format =
      this.#formats.get(template) ?? new IntlMessageFormat(this.#translations.get(template) ?? template, this.locale);
    this.#formats.set(template, format);
    return format;
  }
}

export const ENGLISH = new Translator('en');
