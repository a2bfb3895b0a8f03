/**
 * Text for people, kept as data until the reader's language is known. The English template, in ICU MessageFormat, is
 * also the key of its translations. A plain string is a message without values, and is never parsed.
 */
export type Message = string | { readonly template: string; readonly values: MessageValues };

/** A value is shown as it is. Only one that `msg` made is translated. */
export type MessageValues = Readonly<Record<string, number | Message>>;

export function msg(template: string, values: MessageValues = {}): Message {
  return { template, values };
}

/** Makes a message fit to be another's value, where a plain string would not be translated. */
export function nest(message: Message): Message {
  return typeof message === 'string' ? msg(message) : message;
}

export function joinClauses(first: Message, second: Message): Message {
  return msg('{first}; {second}', { first, second });
}

/** There must be at least one item. */
export function joinWithAnd(items: readonly Message[]): Message {
  return items.reduce((first, second) => msg('{first} and {second}', { first, second }));
}

export function joinSentences(first: Message, second: Message): Message {
  return msg('{first}. {second}', { first, second });
}

/**
 * Formats a message in English without a library, for the command and the public API. Its templates may use only plain
 * placeholders, such as `{name}`.
 */
export function formatEnglish(message: Message): string {
  if (typeof message === 'string') return message;
  return message.template.replaceAll(/\{(\w+)\}/g, (placeholder, name: string) => {
    const value = message.values[name] ?? placeholder;
    return typeof value === 'number' ? String(value) : formatEnglish(value);
  });
}

export type Translate = (message: Message) => string;

export const LOCALES = ['en', 'zh'] as const;
export type Locale = (typeof LOCALES)[number];
