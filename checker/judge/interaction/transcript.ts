const KEPT_LINES = 10;
const KEPT_CHARACTERS = 200;
const SPEAKERS = { judge: 'judge:   ', program: 'program: ' };

/** The last lines of a dialogue, in the order in which they were begun. */
export class Transcript {
  #lines: { readonly speaker: keyof typeof SPEAKERS; text: string }[] = [];
  #isCut = false;
  #lastIsOpen = false;

  get isAtLineStart(): boolean {
    return !this.#lastIsOpen;
  }

  add(speaker: keyof typeof SPEAKERS, text: string): void {
    for (const part of text.match(/[^\n]*\n|[^\n]+/g) ?? []) {
      const last = this.#lines.at(-1);
      if (this.#lastIsOpen && last?.speaker === speaker) last.text = (last.text + part).slice(0, KEPT_CHARACTERS);
      else if (part.trim() !== '') this.#lines.push({ speaker, text: part.slice(0, KEPT_CHARACTERS) });
      else continue;
      this.#lastIsOpen = !part.endsWith('\n');
      if (this.#lines.length > KEPT_LINES) [this.#lines, this.#isCut] = [this.#lines.slice(1), true];
    }
  }

  toString(): string {
    return (
      (this.#isCut ? '...\n' : '') +
      this.#lines.map(({ speaker, text }) => `${SPEAKERS[speaker]}${text.trim()}\n`).join('')
    );
  }
}
