import type { FileIo, Io } from '../../problem/check.js';

/** A plain name, which can't leave the run's folder. */
const FILE_NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_.+-]{0,59}$/u;

export function isFileName(name: string): boolean {
  return FILE_NAME.test(name);
}

/** Reads "NAME", for NAME.in and NAME.out, or "INPUT,OUTPUT", where "-" is the standard stream. It replaces `io`. */
export function parseFileIo(text: string, io: Io, fault: (message: string) => Error): FileIo {
  if (io.kind === 'interactive') throw fault('an interactive problem has no file I/O');
  const parts = text.split(',').map((part) => part.trim());
  const [first = '', second] = parts;
  const stem = first.replace(/\.(?:in|out)$/, '');
  const names = second === undefined ? [`${stem}.in`, `${stem}.out`] : parts;
  if (names.length > 2 || names[0] === names[1] || !names.every((name) => name === '-' || isFileName(name)))
    throw fault(
      `file I/O takes a name such as "nim", or two different files such as "input.txt,output.txt", not "${text}"`,
    );
  const [input, output] = names.map((name) => (name === '-' ? undefined : name));
  return { ...io, kind: 'files', input, output };
}
