import { dirname, relative } from 'node:path';
import { UsageError } from '../base/errors.js';
import { isWithin } from '../base/paths.js';
import { type Message, msg } from '../i18n/message.js';
import type { Problem, TextFile } from '../problem/problem.js';
import { listPreferredTexts } from '../problem/texts.js';
import { loadText } from './load.js';
import type { Gap } from './tree/gaps.js';

const MAX_MESSAGES_PER_FILE = 20;
const MAX_QUOTED_LENGTH = 100;

const MESSAGES: Readonly<Record<Gap['kind'], (values: Record<'file' | 'name' | 'reason', string>) => Message>> = {
  command: (values) => msg('{file}: the command {name} is unknown', values),
  environment: (values) => msg('{file}: the environment {name} is unknown', values),
  drawing: (values) => msg('{file}: a drawing ({name}) cannot be shown; include it as a PDF or PNG figure', values),
  macro: (values) => msg('{file}: the macro {name} expands without end, or to too much text', values),
  unmatched: (values) => msg('{file}: {name} is unmatched', values),
  reference: (values) => msg('{file}: the label {name} is not defined', values),
  include: (values) =>
    msg(
      '{file}: {name} cannot be included; it is missing, is not a file of the statement, includes itself or is past the limit',
      values,
    ),
  formula: (values) => msg('{file}: the formula {name} cannot be shown: {reason}', values),
  element: (values) => msg('{file}: the HTML element {name} is not allowed', values),
  'missing-figure': (values) => msg('{file}: the figure {name} is missing', values),
  'figure-format': (values) => msg('{file}: the figure {name} is not a PNG, JPEG, SVG, GIF, WebP or PDF file', values),
  'remote-figure': (values) =>
    msg('{file}: the figure {name} is on another site, so the page only links to it', values),
  text: (values) => msg('{file}: the text cannot be typeset, so the page shows its source', values),
  rest: (values) => msg('{file}: only the first 1 MiB is shown', values),
};

function shorten(text: string): string {
  const characters = Array.from(text.replaceAll(/\s+/g, ' '));
  return characters.slice(0, MAX_QUOTED_LENGTH).join('') + (characters.length > MAX_QUOTED_LENGTH ? '…' : '');
}

async function auditText(problem: Problem, text: TextFile): Promise<Message[]> {
  // A statement that was edited on the server lies outside the problem's folder.
  const base = isWithin(problem.folder, text.path) ? problem.folder : dirname(dirname(text.path));
  const file = relative(base, text.path);
  try {
    const { gaps = [] } = (await loadText(problem, text)) ?? {};
    const distinct = [...new Map(gaps.map((gap) => [`${gap.kind} ${gap.name}`, gap])).values()];
    const messages = distinct
      .slice(0, MAX_MESSAGES_PER_FILE)
      .map(({ kind, name, detail = '' }) => MESSAGES[kind]({ file, name: shorten(name), reason: shorten(detail) }));
    const count = distinct.length - messages.length;
    return count > 0 ? [...messages, msg('{file}: and {count} more', { file, count })] : messages;
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return [msg('{file}: it, or a file that it includes, cannot be read as UTF-8', { file })];
  }
}

/** One message for each thing in a problem's statements and editorials that its page cannot show. */
export async function auditStatements(problem: Problem): Promise<Message[]> {
  const texts = (['statement', 'solution'] as const).flatMap((part) => listPreferredTexts(problem, part));
  const messages = (await Promise.all(texts.map((text) => auditText(problem, text)))).flat();
  // One file may hold several languages.
  return [...new Map(messages.map((message) => [JSON.stringify(message), message])).values()];
}
