import type { ComponentChildren, VNode } from 'preact';
import type { MessageValues } from '../../i18n/message.js';
import { ENGLISH, Translator } from '../../i18n/translator.js';
import { locale } from './locale.js';
import zh from './zh.json' with { type: 'json' };

const translator = locale === 'zh' ? new Translator('zh', zh) : ENGLISH;

/** Translates a message into the language of the pages. The template must be a literal, so that a test can find it. */
export function t(template: string, values?: MessageValues): string {
  return translator.translate(values ? { template, values } : template);
}

/** For a message that is shared with the command. */
export const { translate } = translator;

type Tag = (children: ComponentChildren[]) => ComponentChildren;

/** As `t`, for a message with elements in it. A tag such as `<link>…</link>` is rendered by the value of that name. */
export function rich(
  template: string,
  values: Readonly<Record<string, Tag | VNode | string | number>>,
): ComponentChildren {
  return translator.getFormat(template).format<ComponentChildren>(values);
}
