/** What a source says of itself, in the comments and macros of verification-helper and competitive-verifier. */
import { UsageError } from '../base/errors.js';
import { listDirectives } from '../program/directives.js';

/** By name, such as PROBLEM. One without a value has the empty string. */
export type Attributes = ReadonlyMap<string, string>;

/** A source with one of these is a test. */
const TARGETS = ['PROBLEM', 'LOCALCASE', 'STANDALONE', 'UNITTEST', 'SAMEAS', 'EXTERNAL_FAILURE_FLAG'];
const MODIFIERS = ['ERROR', 'TLE', 'MLE', 'IGNORE', 'IGNORE_IF_GCC', 'IGNORE_IF_CLANG'];
/** These affect only the pages that those tools generate. */
const FOR_DOCUMENTS = ['TITLE', 'DISPLAY', 'document_title'];
const MACROS = ['PROBLEM', 'STANDALONE', 'ERROR', 'IGNORE', 'IGNORE_IF_GCC', 'IGNORE_IF_CLANG'];

const COMMENT = /(?:verify-helper|verification-helper|competitive-verifier):[ \t]*(\w+)(?:[ \t](.*))?$/;
const END_OF_BLOCK_COMMENT = /(?:\*\/|\*\)|-\}|\}|"""|''')\s*$/;
const STRING_LITERALS = /^(?:"[^"]*"\s*)+$/;

/** Every test has one of these words, so other files need not be parsed. */
export const MARKS = ['-helper:', '-verifier:', 'PROBLEM', 'STANDALONE'];

export function listTargets(attributes: Attributes): string[] {
  return TARGETS.filter((name) => attributes.has(name));
}

export function listUnknownAttributes(attributes: Attributes): string[] {
  return [...attributes.keys()].filter((name) => ![...TARGETS, ...MODIFIERS, ...FOR_DOCUMENTS].includes(name));
}

/** A script that writes tests from a template has the comment in a string. */
function endsInString(code: string): boolean {
  return /["'`]/.test(code.replaceAll(/"""|'''|"[^"]*"|'[^']*'|`[^`]*`/g, ''));
}

/** Throws a `UsageError` if an attribute has two different values. */
export function readComments(source: string): Attributes {
  const attributes = new Map<string, string>();
  for (const line of source.split(/\r\n?|\n/)) {
    const match = COMMENT.exec(line);
    if (!match || endsInString(line.slice(0, match.index))) continue;
    const [, name = '', text = ''] = match;
    const value = text
      .replace(END_OF_BLOCK_COMMENT, '')
      .trim()
      .replace(/^(["'])(.*)\1$/, '$2');
    if ((attributes.get(name) ?? value) !== value && !FOR_DOCUMENTS.includes(name))
      throw new UsageError(`it gives ${name} twice, with different values; keep one`);
    attributes.set(name, value);
  }
  return attributes;
}

export interface Macros {
  readonly attributes: Attributes;
  /** One of them is under a condition or is undefined again, so only the preprocessor can tell. */
  readonly isConditional: boolean;
}

/** The attributes that a C or C++ source defines. A PROBLEM that is no string is some other macro of that name. */
export function readMacros(source: string): Macros {
  const attributes = new Map<string, string>();
  let depth = 0;
  let isConditional = false;
  for (const [directive, rest] of listDirectives(source)) {
    if (directive.startsWith('if')) depth++;
    else if (directive === 'endif') depth--;
    if (directive !== 'define' && directive !== 'undef') continue;
    const [, name = '', text = ''] = /^(\w+)\b(?!\()(.*)/.exec(rest) ?? [];
    if (!MACROS.includes(name)) continue;
    isConditional ||= depth > 0 || directive === 'undef';
    const value = text.trim();
    const isString = STRING_LITERALS.test(value);
    if (directive === 'define' && (isString || name !== 'PROBLEM'))
      attributes.set(name, isString ? value.replaceAll(/"([^"]*)"\s*/g, '$1') : value);
  }
  return { attributes, isConditional };
}
