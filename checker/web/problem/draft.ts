import { MIB } from '../../bounds.js';
import { useVisit } from '../data/session.js';
import { useStored } from '../data/stored.js';

export interface Draft {
  readonly source: string;
  readonly language: string;
  /** False if the browser had no room for it. */
  readonly isKept: boolean;
  readonly setSource: (source: string) => void;
  readonly setLanguage: (language: string) => void;
  /** Takes a file's text, and the language that its name tells. */
  readonly open: (file: File) => Promise<void>;
}

/** Notepad and PowerShell can save UTF-16, and mark it so. */
function decoded(bytes: Uint8Array): string {
  const encoding = { '255,254': 'utf-16le', '254,255': 'utf-16be' }[bytes.subarray(0, 2).join()];
  return new TextDecoder(encoding).decode(bytes);
}

/** The user's solution in progress. A new one starts in the language that they chose last. */
export function useDraft(problem: string): Draft {
  const { languages } = useVisit();
  const [source = '', setSource, isKept] = useStored(`draft/${problem}`);
  const [own, setOwn] = useStored(`language/${problem}`);
  const [usual, setUsual] = useStored('language');
  const language =
    [own, usual, 'cpp'].find((id) => languages.some((known) => known.id === id)) ?? languages[0]?.id ?? '';

  function setLanguage(id: string): void {
    setOwn(id);
    setUsual(id);
  }

  async function open(file: File): Promise<void> {
    if (file.size > MIB) throw new Error(`The file ${file.name} is too large to be a solution.`);
    const text = decoded(new Uint8Array(await file.arrayBuffer()));
    if (text.includes('\0')) throw new Error(`The file ${file.name} is not text. Open the source, not the program.`);
    setSource(text.replaceAll(/\r\n?/g, '\n'));
    const extension = file.name.split('.').at(-1)?.toLowerCase() ?? '';
    setLanguage(languages.find(({ extensions }) => extensions.includes(extension))?.id ?? language);
  }

  return {
    source,
    language,
    isKept,
    setSource(text) {
      setSource(text);
      if (own === undefined && text !== '' && language !== '') setOwn(language);
    },
    setLanguage,
    open,
  };
}
