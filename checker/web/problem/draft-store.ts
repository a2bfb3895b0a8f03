/**
 * Where the drafts of one problem are kept. Each tab has its own, which survives a reload. The browser has the one
 * that was edited last, for new tabs, and those that another tab or an opened file has replaced.
 */

const MOST_REPLACED = 20;

export interface Version {
  readonly source: string;
  /** Undefined until the user has typed or chosen one. */
  readonly language: string | undefined;
}

export class DraftStore {
  constructor(private readonly keyOf: (kind: 'draft' | 'language' | 'replaced') => string) {}

  /** This tab's draft, or else the latest. */
  initial(): Version {
    return this.#read(sessionStorage) ?? this.#read(localStorage) ?? { source: '', language: undefined };
  }

  /** All that is kept, newest first, except this text. */
  others(source: string): Version[] {
    const replaced = JSON.parse(localStorage.getItem(this.keyOf('replaced')) ?? '[]') as Version[];
    const all = [this.#read(localStorage) ?? [], replaced].flat();
    return all.filter(
      (version, index) =>
        version.source !== source &&
        version.source.trim() !== '' &&
        all.findIndex((earlier) => earlier.source === version.source) === index,
    );
  }

  /** `next` is an edit of `previous`, unless it `replaces` it. Returns false if the browser has no room. */
  save(previous: Version, next: Version, replaces: boolean): boolean {
    const kept = this.others(previous.source);
    // Undoing a replacement is one too.
    const isReplaced = replaces || kept.some(({ source }) => source === next.source);
    if (isReplaced && previous.source.trim() !== '') kept.unshift(previous);
    try {
      this.#write(sessionStorage, next);
      // First, so that a full storage loses no other tab's draft.
      const others = kept.filter(({ source }) => source !== next.source).slice(0, MOST_REPLACED);
      localStorage.setItem(this.keyOf('replaced'), JSON.stringify(others));
      this.#write(localStorage, next);
      return true;
    } catch {
      return false;
    }
  }

  #read(storage: Storage): Version | undefined {
    const source = storage.getItem(this.keyOf('draft'));
    const language = storage.getItem(this.keyOf('language')) ?? undefined;
    return source === null && language === undefined ? undefined : { source: source ?? '', language };
  }

  #write(storage: Storage, { source, language }: Version): void {
    storage.setItem(this.keyOf('draft'), source);
    if (language !== undefined) storage.setItem(this.keyOf('language'), language);
  }
}
