import type { IncomingHttpHeaders } from 'node:http';
import Negotiator from 'negotiator';
import { LOCALES } from '../../i18n/message.js';
import { ENGLISH, Translator } from '../../i18n/translator.js';
import zh from './zh.json' with { type: 'json' };

const CHINESE = new Translator('zh', zh);

/** Chooses by the request's Accept-Language header. The default is English. */
export function chooseTranslator(request: { headers: IncomingHttpHeaders }): Translator {
  return new Negotiator(request).language([...LOCALES]) === 'zh' ? CHINESE : ENGLISH;
}
