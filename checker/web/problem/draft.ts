import { useReducer, useRef, useState } from 'preact/hooks';
import { MIB } from '../../base/limits.js';
import { useVisit } from '../data/session.js';
import { useStoragePrefix, useStored } from '../data/stored.js';
import { DraftStore, type Version } from './draft-store.js';

export interface Draft {
  readonly source: string;
  readonly language: string;
  /** False if the browser had no room for it. */
  readonly isKept: boolean;
  readonly setSource: (source: string) => void;
  readonly setLanguage: (language: string) => void;
  /** Drafts from other tabs, and those that were replaced. */
  readonly others: readonly Version[];
  /** The present draft becomes one of the others. */
  readonly replace: (version: Version) => void;
  /** Takes a file's text, and the language that its name tells. */
  readonly open: (file: File) => Promise<void>;
}

/** Notepad and PowerShell can save UTF-16, and mark it so. */
function decoded(bytes: Uint8Array): string {
  const encoding = { '255,254': 'utf-16le', '254,255': 'utf-16be' }[bytes.subarray(0, 2).join()];
  return new TextDecoder(encoding).decode(bytes);
}

/**
 * The user's solution in progress. A new one starts in the language that they chose last. The component that calls this
 * must be keyed by the problem and the account.
 */
export function useDraft(problem: string): Draft {
  const { languages } = useVisit();
  const prefix = useStoragePrefix();
  const [store] = useState(() => new DraftStore((kind) => `${prefix}${kind}/${problem}`));
  const [initial] = useState(() => store.initial());
  // Not state, since several edits can come between two renders.
  const draft = useRef({ version: initial, isKept: true });
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const [usual, setUsual] = useStored('language');
  const { version, isKept } = draft.current;
  const language =
    [version.language, usual, 'cpp'].find((id) => languages.some((known) => known.id === id)) ?? languages[0]?.id ?? '';

  function save(next: Version, replaces = false): void {
    draft.current = { version: next, isKept: store.save(draft.current.version, next, replaces) };
    redraw(undefined);
  }

  async function open(file: File): Promise<void> {
    if (file.size > MIB) throw new Error(`The file ${file.name} is too large to be a solution.`);
    const text = decoded(new Uint8Array(await file.arrayBuffer()));
    if (text.includes('\0')) throw new Error(`The file ${file.name} is not text. Open the source, not the program.`);
    const extension = file.name.split('.').at(-1)?.toLowerCase() ?? '';
    const id = languages.find(({ extensions }) => extensions.includes(extension))?.id ?? language;
    save({ source: text.replaceAll(/\r\n?/g, '\n'), language: id }, true);
    setUsual(id);
  }

  return {
    source: version.source,
    language,
    isKept,
    others: store.others(version.source),
    setSource(source) {
      const current = draft.current.version;
      if (source !== current.source) save({ source, language: current.language ?? (language || undefined) });
    },
    setLanguage(id) {
      save({ ...draft.current.version, language: id });
      setUsual(id);
    },
    replace: (other) => save(other, true),
    open,
  };
}
