/** Writes a received problem as a new problem folder. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { stringify } from 'yaml';
import { haveSameBytes } from '../base/content.js';
import { systemErrorCode } from '../base/errors.js';
import { tryStat } from '../base/paths.js';
import { discard } from '../base/scratch.js';
import { readTaskLimits, type Task } from '../readers/common/companion-task.js';
import { isFileName } from '../readers/common/file-io.js';

const MAX_FOLDER_NAME_LENGTH = 60;
const MAX_TEXT_LENGTH = 1000;

export interface Saved {
  readonly folder: string;
  /** False if the folder already held the same files, and nothing was written. */
  readonly isNew: boolean;
  readonly timeSeconds: number;
  readonly memoryMib: number;
  /** What the user must know before judging it. */
  readonly caveats: readonly string[];
}

/** Only letters, digits and hyphens, so that no name is a path, a hidden file or a flag. */
function folderNameOf(name: string): string {
  const words = name.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['problem'];
  return Array.from(words.join('-').slice(0, MAX_TEXT_LENGTH)).slice(0, MAX_FOLDER_NAME_LENGTH).join('');
}

/** "-" for a standard stream; undefined for a pattern, or a name that a run can't be given. */
function fileNameOf(stream: Task['input']): string | undefined {
  if (!stream || ['stdin', 'stdout'].includes(stream.type)) return '-';
  const name = stream.fileName?.trim() ?? '';
  return stream.type === 'file' && isFileName(name) ? name : undefined;
}

function hasSameFiles(folder: string, files: ReadonlyMap<string, string>): boolean {
  return [...files].every(([name, text]) => {
    const path = join(folder, name);
    const status = tryStat(path);
    return status?.isFile() && haveSameBytes({ path, length: status.size }, Buffer.from(text));
  });
}

/** Returns false if the path already exists. */
function createFolder(folder: string, files: ReadonlyMap<string, string>): boolean {
  try {
    mkdirSync(folder);
  } catch (error) {
    if (systemErrorCode(error) === 'EEXIST') return false;
    throw error;
  }
  try {
    for (const [name, text] of files) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), text, { flag: 'wx' });
    }
    return true;
  } catch (error) {
    discard(folder);
    throw error;
  }
}

function renderFiles({ name, group, url, interactive, tests }: Task, settings: object): Map<string, string> {
  const truncate = (text: string | null | undefined): string | undefined => text?.slice(0, MAX_TEXT_LENGTH);
  const spec = { grundy: 1, name: truncate(name), source: { name: truncate(group), url: truncate(url) }, ...settings };
  // An interactive problem's samples are transcripts, and would give false verdicts as tests.
  const samples = interactive ? 'dialogues' : 'data/sample';
  return new Map([
    ['problem.yaml', stringify(spec)],
    ...tests.flatMap(({ input, output }, at) => [
      [`${samples}/${at + 1}.in`, input] as const,
      [`${samples}/${at + 1}.ans`, output] as const,
    ]),
  ]);
}

export function saveTask(task: Task, parent: string): Saved {
  const { timeSeconds, memoryMib } = readTaskLimits(task);
  const input = fileNameOf(task.input);
  const output = fileNameOf(task.output);
  const hasFiles = input !== undefined && output !== undefined && input !== output;
  const files = renderFiles(task, {
    limits: { time_limit: timeSeconds, memory: memoryMib },
    ...(hasFiles && !task.interactive && { file_io: `${input},${output}` }),
  });
  const caveats = [
    ...(task.interactive
      ? ['It is interactive, so it needs an interactor and tests. Its samples are in dialogues/.']
      : []),
    ...(task.tests.length === 0 ? ['It came with no samples.'] : []),
    ...(hasFiles || (input === '-' && output === '-')
      ? []
      : ['Its files have no plain names, so it is judged on stdin and stdout.']),
  ];
  mkdirSync(parent, { recursive: true });
  for (let copy = 1; ; copy++) {
    const folder = join(parent, folderNameOf(task.name) + (copy > 1 ? `-${copy}` : ''));
    const isNew = createFolder(folder, files);
    if (isNew || hasSameFiles(folder, files)) return { folder, isNew, timeSeconds, memoryMib, caveats };
  }
}
