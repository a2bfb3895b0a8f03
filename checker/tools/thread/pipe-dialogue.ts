/** An interactor's side of the pipes. It blocks, which only its own thread may do. */
import { readSync, writeSync } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';
import { linesToText } from '../../../generators/base/lines.js';
import type { Dialogue } from '../../../generators/output/dialogue.js';
import { readerOf, Rejection, runCheck } from '../../../generators/output/reader.js';
import type { InteractorResult } from '../protocols/protocol.js';
import { Transcript } from './transcript.js';

const CHUNK_BYTES = 64 * 1024;

export interface Ends {
  readonly reader: number;
  readonly writer: number;
  /** Reading stops once the submission has written more than this. */
  readonly outputBytes: number;
}

/** How the pipes are read and written. Each call waits until it has moved something, and says how much. */
export interface Calls {
  readSync(end: number, chunk: Buffer): number;
  writeSync(end: number, bytes: Buffer, at: number): number;
}

export class PipeDialogue {
  readonly #dialogue: Dialogue;
  readonly #transcript = new Transcript();
  readonly #chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  readonly #decoder = new StringDecoder();
  /** Spaces, a token, and the space that shows that the token is whole. */
  readonly #token = /([ \t-\r]*)([^ \t-\r]*)([ \t-\r]?)/y;
  #text = '';
  #outputLength = 0;
  #sawEnd = false;

  constructor(
    private readonly ends: Ends,
    private readonly calls: Calls = { readSync, writeSync },
  ) {
    const reader = readerOf(
      () => this.#nextToken(),
      (reason) => new Rejection(reason),
    );
    this.#dialogue = { ...reader, say: (lines) => this.#write(linesToText(lines)) };
  }

  /** Runs the interactor. It does not yet check for extra output from the submission. */
  async run(interact: (dialogue: Dialogue) => unknown): Promise<InteractorResult> {
    return this.#createResult(await runCheck({ ...this.#dialogue, atEnd: () => true }, () => interact(this.#dialogue)));
  }

  /** Waits for the submission's end, and rejects any more tokens. */
  async readToEnd(): Promise<InteractorResult> {
    return this.#createResult(await runCheck(this.#dialogue, () => undefined));
  }

  #createResult(rejection: string | undefined): InteractorResult {
    // The rest of the line that was being read belongs in the transcript too.
    const rest =
      rejection !== undefined && !this.#transcript.isAtLineStart && /^.*/.exec(this.#text.slice(this.#token.lastIndex));
    if (rest) this.#transcript.add('program', rest[0]);
    return {
      rejection,
      sawEnd: this.#sawEnd,
      outputLength: this.#outputLength,
      dialogue: this.#transcript.toString(),
    };
  }

  #nextToken(): string | undefined {
    for (let token = ''; ;) {
      const [whole = '', before = '', part = '', after = ''] = this.#token.exec(this.#text) ?? [];
      if (token !== '' && before !== '') {
        this.#token.lastIndex = 0;
        return token;
      }
      this.#transcript.add('program', whole);
      token += part;
      if (after !== '') return token;
      if (!this.#read()) return token === '' ? undefined : token;
    }
  }

  #read(): boolean {
    const length = this.#sawEnd ? 0 : this.calls.readSync(this.ends.reader, this.#chunk);
    this.#outputLength += length;
    if (this.#outputLength > this.ends.outputBytes) throw new Rejection('too much output');
    this.#text = this.#decoder.write(this.#chunk.subarray(0, length));
    this.#token.lastIndex = 0;
    this.#sawEnd = length === 0;
    return !this.#sawEnd;
  }

  #write(text: string): void {
    this.#transcript.add('judge', text);
    const bytes = Buffer.from(text);
    for (let at = 0; at < bytes.length;) at += this.calls.writeSync(this.ends.writer, bytes, at);
  }
}
