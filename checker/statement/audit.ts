import { dirname, relative, resolve } from 'node:path';
import { selectAll } from 'hast-util-select';
import { tryStat } from '../base/paths.js';
import { type Message, msg } from '../i18n/message.js';
import type { Problem } from '../problem/problem.js';
import { listTexts, readMarkdown } from '../problem/texts.js';
import { removeComments } from './comments.js';

const PARSERS = {
  markdown: () => import('./markdown.js'),
  latex: () => import('./latex/convert.js'),
  html: () => import('./html.js'),
};

/** One message for each part of a problem's statements that its page cannot show. */
export async function auditStatements(problem: Problem): Promise<Message[]> {
  const messages: Message[] = [];
  for (const { kind, path, text } of listTexts(problem, 'statement')) {
    if (kind === 'pdf') continue;
    const { parseToTree } = await PARSERS[kind]();
    const tree = parseToTree(removeComments(text ?? readMarkdown(path, problem.build.constants), kind));
    for (const image of selectAll('img', tree)) {
      const name = String(image.properties.src);
      if (!URL.canParse(name) && !tryStat(resolve(dirname(path), name)))
        messages.push(msg('{file}: the figure {name} is missing', { file: relative(problem.folder, path), name }));
    }
  }
  return messages;
}
