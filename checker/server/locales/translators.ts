import type { IncomingHttpHeaders } from 'node:http';
import Negotiator from 'negotiator';
import { LOCALES } from '../../i18n/message.js';
import { ENGLISH, Translator } from '../../i18n/translator.js';
import authoring from './zh-authoring.json' with { type: 'json' };
import contests from './zh-contests.json' with { type: 'json' };
import statements from './zh-statements.json' with { type: 'json' };
import students from './zh-students.json' with { type: 'json' };

const CHINESE = new Translator('zh', { ...authoring, ...contests, ...statements, ...students });

/** Chooses by the request's Accept-Language header. The default is English. */
export function chooseTranslator(request: { headers: IncomingHttpHeaders }): Translator {
  return new Negotiator(request).language([...LOCALES]) === 'zh' ? CHINESE : ENGLISH;
}
