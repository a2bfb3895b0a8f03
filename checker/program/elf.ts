/** Just enough of the ELF header to tell whether a file can run here, and what it needs. */
import { readHead } from '../base/content.js';

const MAGIC = Buffer.from('\x7fELF', 'latin1');
const MACH_O = Buffer.from('cffaedfe', 'hex');
const MACHINES: Readonly<Record<string, number>> = { x64: 62, arm64: 183 };
const CLASS_64 = 2;
/** Fixed and position-independent programs, not object files or core dumps. */
const PROGRAM_TYPES = [2, 3];
const HEADER_BYTES = 64;
const SEGMENT_INTERPRETER = 3;

function readHeader(path: string): Buffer {
  return readHead({ path, length: 4096 }, 4096);
}

export function isExecutable(path: string): boolean {
  return readHeader(path)
    .subarray(0, 4)
    .equals(process.platform === 'darwin' ? MACH_O : MAGIC);
}

export function isForThisMachine(path: string): boolean {
  if (process.platform === 'darwin') return true;
  const header = readHeader(path);
  return (
    header.length >= HEADER_BYTES &&
    header[4] === CLASS_64 &&
    PROGRAM_TYPES.includes(header.readUInt16LE(16)) &&
    header.readUInt16LE(18) === MACHINES[process.arch]
  );
}

/** Whether the file is an executable that loads no shared libraries. */
export function isStatic(path: string): boolean {
  const header = readHeader(path);
  if (header.length < HEADER_BYTES || !header.subarray(0, 4).equals(MAGIC)) return false;
  const table = Number(header.readBigUInt64LE(32));
  const entryBytes = header.readUInt16LE(54);
  const entries = header.readUInt16LE(56);
  return Array.from({ length: entries }, (_, index) => table + index * entryBytes).every(
    (at) => at + 4 <= header.length && header.readUInt32LE(at) !== SEGMENT_INTERPRETER,
  );
}
