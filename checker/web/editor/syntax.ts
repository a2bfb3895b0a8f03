import { HighlightStyle, StreamLanguage, syntaxHighlighting } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { tags } from '@lezer/highlight';

const cpp = async (): Promise<Extension> => (await import('@codemirror/lang-cpp')).cpp();
const python = async (): Promise<Extension> => (await import('@codemirror/lang-python')).python();

const GRAMMARS: Readonly<Record<string, () => Promise<Extension>>> = {
  c: cpp,
  cpp,
  python,
  pypy: python,
  java: async () => (await import('@codemirror/lang-java')).java(),
  kotlin: async () => StreamLanguage.define((await import('@codemirror/legacy-modes/mode/clike')).kotlin),
  csharp: async () => StreamLanguage.define((await import('@codemirror/legacy-modes/mode/clike')).csharp),
  pascal: async () => StreamLanguage.define((await import('@codemirror/legacy-modes/mode/pascal')).pascal),
  rust: async () => (await import('@codemirror/lang-rust')).rust(),
  go: async () => (await import('@codemirror/lang-go')).go(),
  javascript: async () => (await import('@codemirror/lang-javascript')).javascript(),
  typescript: async () => (await import('@codemirror/lang-javascript')).javascript({ typescript: true }),
};

/** A language with no grammar here is edited as plain text. */
export async function loadGrammar(language: string): Promise<Extension> {
  return (await GRAMMARS[language]?.()) ?? [];
}

export const highlighting = syntaxHighlighting(
  HighlightStyle.define([
    { tag: tags.keyword, color: 'var(--code-keyword)' },
    { tag: [tags.string, tags.character, tags.regexp], color: 'var(--code-string)' },
    { tag: [tags.number, tags.bool, tags.null, tags.escape], color: 'var(--code-number)' },
    { tag: [tags.typeName, tags.className, tags.meta], color: 'var(--code-type)' },
    { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], color: 'var(--accent)' },
    { tag: tags.comment, color: 'var(--muted)', fontStyle: 'italic' },
  ]),
);
