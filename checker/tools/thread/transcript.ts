const KEPT = { lines: 10, characters: 200 };
const SPEAKERS = { judge: 'judge:   ', program: 'program: ' };

/** The last lines of a dialogue, in the order in which they were begun. */
export class Transcript {
  #lines: { readonly speaker: keyof typeof SPEAKERS; text: string }[] = [];
  #isCut = false;
  #lastIsOpen = false;

  constructor(private readonly kept = KEPT) {}

  /** Its first lines are gone. */
  get isCut(): boolean {
    return this.#isCut;
  }

  get isAtLineStart(): boolean {
    return !this.#lastIsOpen;
  }

  add(speaker: keyof typeof SPEAKERS, text: string): void {
    for (const part of text.match(/[^\n]*\n|[^\n]+/g) ?? []) {
      const last = this.#lines.at(-1);
      if (this.#lastIsOpen && last?.speaker === speaker) last.text = this.#cut(last.text + part);
      else if (part.trim() !== '') this.#lines.push({ speaker, text: this.#cut(part) });
      else continue;
      this.#lastIsOpen = !part.endsWith('\n');
      if (this.#lines.length > this.kept.lines) {
        this.#lines = this.#lines.slice(1);
        this.#isCut = true;
      }
    }
  }

  toString(speakers = SPEAKERS): string {
    return (
      (this.#isCut ? '...\n' : '') +
      this.#lines.map(({ speaker, text }) => `${speakers[speaker]}${text.trim()}\n`).join('')
    );
  }

  /** Never between the halves of a surrogate pair. */
  #cut(line: string): string {
    const { characters } = this.kept;
    return line.length <= characters
      ? line
      : line.slice(0, characters + Number(/[\ud800-\udbff]/.test(line.charAt(characters - 1))));
  }
}
