import { useReducer, useRef, useState } from 'preact/hooks';
import { MIB } from '../../base/limits.js';
import { useSession } from '../data/session.js';
import { useStoragePrefix, useLocalStorage } from '../data/storage.js';
import { DraftStore, type DraftVersion, normaliseLineEnds } from '../editor/draft-store.js';
import { t } from '../i18n/translate.js';

export interface Draft {
  readonly source: string;
  readonly language: string;
  /** False if the browser's storage was full. */
  readonly isSaved: boolean;
  readonly setSource: (source: string) => void;
  readonly setLanguage: (language: string) => void;
  /** Drafts from other tabs, and those that were replaced. */
  readonly others: readonly DraftVersion[];
  /** Switches to another draft, keeping the current one in `others`. */
  readonly replace: (version: DraftVersion) => void;
  /** Loads a file's text, and selects the language from its extension. */
  readonly open: (file: File) => Promise<void>;
}

/** Notepad and PowerShell can save UTF-16, with a byte order mark. */
function decodeSourceFile(bytes: Uint8Array): string {
  const encoding = { '255,254': 'utf-16le', '254,255': 'utf-16be' }[bytes.subarray(0, 2).join()];
  return new TextDecoder(encoding).decode(bytes);
}

/**
 * The user's solution in progress. A new draft starts in the language that they chose last. The calling component must
 * be keyed by the problem and the account.
 */
export function useDraft(problem: string): Draft {
  const { languages } = useSession();
  const prefix = useStoragePrefix();
  const [store] = useState(() => new DraftStore(prefix, problem));
  const [initial] = useState(() => store.loadInitial());
  // A ref instead of state, because several edits can happen between two renders.
  const draft = useRef({ version: initial, isSaved: true });
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const [lastLanguage, setLastLanguage] = useLocalStorage('language');
  const { version, isSaved } = draft.current;
  const language =
    [version.language, lastLanguage, 'cpp'].find((id) => languages.some((known) => known.id === id)) ??
    languages[0]?.id ??
    '';

  function save(next: DraftVersion, replaces = false): void {
    draft.current = { version: next, isSaved: store.save(draft.current.version, next, replaces) };
    redraw(undefined);
  }

  async function open(file: File): Promise<void> {
    if (file.size > MIB) throw new Error(t('The file {name} is too large to be a solution.', { name: file.name }));
    const text = decodeSourceFile(new Uint8Array(await file.arrayBuffer()));
    if (text.includes('\0'))
      throw new Error(t('The file {name} is not text. Open the source, not the program.', { name: file.name }));
    const extension = file.name.split('.').at(-1)?.toLowerCase() ?? '';
    const fitting = languages.filter(({ extensions }) => extensions.includes(extension)).map((known) => known.id);
    // A .py file stays in PyPy, if that is chosen.
    const id = fitting.includes(language) ? language : (fitting[0] ?? language);
    save({ source: normaliseLineEnds(text), language: id }, true);
    setLastLanguage(id);
  }

  return {
    source: version.source,
    language,
    isSaved,
    others: store.others(version.source),
    setSource(source) {
      const current = draft.current.version;
      if (source !== current.source) save({ source, language: current.language ?? (language || undefined) });
    },
    setLanguage(id) {
      save({ ...draft.current.version, language: id });
      setLastLanguage(id);
    },
    replace: (other) => save(other, true),
    open,
  };
}
