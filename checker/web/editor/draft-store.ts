/**
 * Stores the drafts of one problem. Each tab keeps its own in sessionStorage, so it survives a reload. localStorage
 * keeps the most recently edited draft, for new tabs, and the drafts that were replaced by another tab, an opened file
 * or a submission's Edit.
 */

const MAX_REPLACED_DRAFTS = 20;

export interface DraftVersion {
  readonly source: string;
  /** Undefined until the user has typed or chosen one. */
  readonly language: string | undefined;
}

/** The editor's lines end in LF, so any other text would differ from it at once. */
export function normaliseLineEnds(text: string): string {
  return text.replaceAll(/\r\n?/g, '\n');
}

export class DraftStore {
  /** `prefix` is the account's storage prefix. */
  constructor(
    private readonly prefix: string,
    private readonly problem: string,
  ) {}

  /** This tab's draft, or else the latest. */
  loadInitial(): DraftVersion {
    return this.#read(sessionStorage) ?? this.#read(localStorage) ?? { source: '', language: undefined };
  }

  /** All stored drafts other than `source`, newest first. */
  others(source: string): DraftVersion[] {
    const replaced = JSON.parse(localStorage.getItem(this.#getKey('replaced')) ?? '[]') as DraftVersion[];
    const all = [this.#read(localStorage) ?? [], replaced].flat();
    return all.filter(
      (version, index) =>
        version.source !== source &&
        version.source.trim() !== '' &&
        all.findIndex((earlier) => earlier.source === version.source) === index,
    );
  }

  /** Saves `next`. With `replaces`, `previous` is kept as another draft. Returns false if the storage is full. */
  save(previous: DraftVersion, next: DraftVersion, replaces: boolean): boolean {
    const kept = this.others(previous.source);
    // Undoing a replacement also counts as a replacement.
    const isReplaced = replaces || kept.some(({ source }) => source === next.source);
    if (isReplaced && previous.source.trim() !== '') kept.unshift(previous);
    try {
      this.#write(sessionStorage, next);
      // Write the other drafts first, so that none is lost if the storage is full.
      const others = kept.filter(({ source }) => source !== next.source).slice(0, MAX_REPLACED_DRAFTS);
      localStorage.setItem(this.#getKey('replaced'), JSON.stringify(others));
      this.#write(localStorage, next);
      return true;
    } catch {
      return false;
    }
  }

  #getKey(kind: 'draft' | 'language' | 'replaced'): string {
    return `${this.prefix}${kind}/${this.problem}`;
  }

  #read(storage: Storage): DraftVersion | undefined {
    const source = storage.getItem(this.#getKey('draft'));
    const language = storage.getItem(this.#getKey('language')) ?? undefined;
    return source === null && language === undefined ? undefined : { source: source ?? '', language };
  }

  #write(storage: Storage, { source, language }: DraftVersion): void {
    storage.setItem(this.#getKey('draft'), source);
    if (language !== undefined) storage.setItem(this.#getKey('language'), language);
  }
}
