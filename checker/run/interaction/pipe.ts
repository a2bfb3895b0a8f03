import { closeSync, constants, openSync } from 'node:fs';
import { Socket } from 'node:net';

/**
 * One direction of a dialogue: a named pipe whose two ends the judge also holds. So either side can
 * open it without waiting, and neither learns that the other has ended before the judge does.
 */
export class Pipe {
  readonly writer: number;
  readonly reader: number;
  readonly #open: Set<number>;
  readonly #sockets = new Map<number, Socket>();

  constructor(readonly path: string) {
    this.writer = openSync(path, constants.O_RDWR);
    this.reader = openSync(path, constants.O_RDONLY);
    this.#open = new Set([this.writer, this.reader]);
  }

  get isOpenForWriting(): boolean {
    return this.#open.has(this.writer);
  }

  /** The reading side sees the end of its input, once the writing side has gone too. */
  endWriting(): void {
    this.#close(this.writer);
  }

  /** Throws away what is written from now on, so that the writing side neither blocks nor gets SIGPIPE. */
  drain(): void {
    if (this.#open.has(this.reader)) this.#socket(this.reader).resume();
  }

  /** Copies all that arrives here into `other`, and shows it to `listen` on the way. */
  forward(other: Pipe, listen: (chunk: Buffer) => void): void {
    this.#socket(this.reader)
      .on('data', listen)
      .pipe(other.#socket(other.writer))
      .on('finish', () => other.endWriting());
  }

  close(): void {
    this.#close(this.writer);
    this.#close(this.reader);
  }

  #socket(end: number): Socket {
    const socket =
      this.#sockets.get(end) ??
      new Socket({ fd: end, readable: end === this.reader, writable: end === this.writer }).on(
        'error',
        () => undefined,
      );
    this.#sockets.set(end, socket);
    return socket;
  }

  #close(end: number): void {
    if (!this.#open.delete(end)) return;
    const socket = this.#sockets.get(end);
    if (socket) socket.destroy();
    else closeSync(end);
  }
}
