import { isSpace } from '../../../generators/base/tokens.js';
import { readChunks, type Content } from '../../base/content.js';

export const END = -1;
export const PIECE_BYTES = 64 * 1024;
export const NEWLINE = 10;

/** Walks through bytes token by token, holding a chunk and a piece of one token, however long they are. */
export class Scanner {
  line = 1;
  /** The first `length` bytes are the piece that was read last. */
  readonly piece: Buffer;
  length = 0;
  readonly #chunks: Generator<Buffer, void>;
  #chunk: Buffer = Buffer.alloc(0);
  #at = 0;
  #chunkOffset = 0;

  constructor(content: Content) {
    this.#chunks = readChunks(content);
    this.piece = Buffer.allocUnsafe(Math.min(PIECE_BYTES, content.length + 1));
  }

  /** How many bytes it has moved past. */
  get offset(): number {
    return this.#chunkOffset + this.#at;
  }

  peek(): number {
    if (this.#at === this.#chunk.length) {
      const { value } = this.#chunks.next();
      if (!value) return END;
      this.#chunkOffset += this.#chunk.length;
      this.#chunk = value;
      this.#at = 0;
    }
    return this.#chunk[this.#at] ?? END;
  }

  /** Moves past the byte that `peek` gave. */
  skip(): void {
    if (this.#chunk[this.#at++] === NEWLINE) this.line++;
  }

  skipSpaces(): void {
    while (isSpace(this.peek())) this.skip();
  }

  /** Reads up to the token's end. Only a piece of `PIECE_BYTES` may be followed by more of its token. */
  readPiece(): void {
    let length = 0;
    for (let byte; length < PIECE_BYTES && (byte = this.peek()) !== END && !isSpace(byte); this.#at++)
      this.piece[length++] = byte;
    this.length = length;
  }

  text(from = 0, encoding: BufferEncoding = 'utf8'): string {
    return this.piece.toString(encoding, from, this.length);
  }

  close(): void {
    this.#chunks.return();
  }
}

/** Each token in order, as Latin-1. One that is longer than `PIECE_BYTES` comes in pieces. */
export function* readTokens(content: Content): Generator<string, void> {
  const scanner = new Scanner(content);
  try {
    scanner.skipSpaces();
    while (scanner.peek() !== END) {
      scanner.readPiece();
      yield scanner.text(0, 'latin1');
      scanner.skipSpaces();
    }
  } finally {
    scanner.close();
  }
}
