/** Starts a problem from templates/. Each is a whole problem, with its code in both TypeScript and C++. */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { systemErrorCode, UsageError } from '../../base/errors.js';
import { installPath } from '../../base/install.js';
import { extensionOf, tryStat, withFileErrors } from '../../base/paths.js';
import { discard } from '../../base/scratch.js';
import { listEntries } from '../../base/listing.js';

const SPEC = 'problem.yaml';
/** The part of problem.yaml that only the C++ files need. */
const CPP_SPEC = 'problem.cpp.yaml';
const NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_.-]{0,59}$/u;

export interface Template {
  readonly kind: 'plain' | 'check' | 'interactive' | 'subtasks';
  readonly language: 'ts' | 'cpp';
}

function listTemplateFiles(folder: string, prefix = ''): string[] {
  return listEntries(folder).flatMap(({ name, path, isFolder }) =>
    isFolder ? listTemplateFiles(path, `${prefix}${name}/`) : prefix + name,
  );
}

/** The input format can only be TypeScript, and the submissions are the same for both languages. */
function isWanted(file: string, { language }: Template): boolean {
  if (file === 'input.ts' || file.startsWith('submissions/')) return true;
  return file !== CPP_SPEC && extensionOf(file) !== (language === 'ts' ? 'cpp' : 'ts');
}

function readSpec(source: string, name: string, { language }: Template): string {
  const parts = language === 'cpp' && tryStat(join(source, CPP_SPEC)) ? [SPEC, CPP_SPEC] : [SPEC];
  const text = parts.map((part) => readFileSync(join(source, part), 'utf8')).join('');
  return text.replace('Untitled', `"${name}"`);
}

function makeFolder(name: string): void {
  try {
    mkdirSync(name);
  } catch (error) {
    if (systemErrorCode(error) !== 'EEXIST') throw error;
    throw new UsageError(`./${name} already exists, and is left as it is. Choose another name.`);
  }
}

/** Makes the folder `name` in the working folder, and returns the files that it wrote there. */
export function createProblem(name: string, template: Template): string[] {
  if (!NAME.test(name)) {
    throw new UsageError(
      `"${name}" can't name a problem. Use up to 60 letters, digits, dashes, dots and underscores, ` +
        'starting with a letter or a digit. The folder is made in the current one.',
    );
  }
  const source = installPath('templates', template.kind);
  const files = listTemplateFiles(source).filter((file) => isWanted(file, template));
  withFileErrors(name, () => makeFolder(name));
  try {
    for (const file of files) {
      const text = file === SPEC ? readSpec(source, name, template) : readFileSync(join(source, file), 'utf8');
      mkdirSync(join(name, dirname(file)), { recursive: true });
      writeFileSync(join(name, file), text);
    }
  } catch (error) {
    discard(name);
    throw error;
  }
  return files.sort();
}
