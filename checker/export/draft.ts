import { chmodSync, mkdirSync, readdirSync, renameSync, symlinkSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { type Content, saveContent } from '../base/content.js';
import { UsageError } from '../base/errors.js';
import { withFileErrors, displayPath, tryStat } from '../base/paths.js';
import { discard } from '../base/scratch.js';
import type { PackageFormat } from './formats.js';

/** Turns a name into one that the package format allows for a file or a folder. */
export function sanitizeName(name: string): string {
  return name
    .replaceAll(/[^\w.-]+/g, '-')
    .replace(/^[.-]+/, '_')
    .slice(-200);
}

export function requireEmpty(folder: string, ignoredName?: string): void {
  if (tryStat(folder) && withFileErrors(folder, () => readdirSync(folder)).some((name) => name !== ignoredName))
    throw new UsageError(`${displayPath(folder)} is not empty, and is left as it is. Choose another folder.`);
}

export const EXECUTABLE_MODE = 0o755;

const DRAFT_NAME = `.grundy-export-${process.pid}`;

/** A package that is being written. It stays in a hidden subfolder until it is complete. */
export class Draft {
  /** Warnings for the user, such as what the package lacks. */
  readonly notes: string[] = [];
  readonly #path: string;
  /** The outermost folder that this export created, which `close` removes. */
  #folderToRemove: string;

  constructor(
    private readonly folder: string,
    readonly format: PackageFormat,
    readonly wantsLatex: boolean,
  ) {
    this.#path = join(folder, DRAFT_NAME);
    this.#folderToRemove = withFileErrors(folder, () => mkdirSync(this.#path, { recursive: true })) ?? this.#path;
  }

  has(name: string): boolean {
    return tryStat(join(this.#path, name)) !== undefined;
  }

  add(name: string, content: Content | string, mode = 0o644): void {
    const path = join(this.#path, name);
    if (this.has(name)) throw new UsageError(`two files would both be written as ${name}; rename one`);
    withFileErrors(this.folder, () => {
      mkdirSync(dirname(path), { recursive: true });
      saveContent(typeof content === 'string' ? Buffer.from(content) : content, path);
      chmodSync(path, mode);
    });
  }

  /** Adds a relative symbolic link to a file that was added before. */
  link(name: string, target: string): void {
    const path = join(this.#path, name);
    withFileErrors(this.folder, () => {
      mkdirSync(dirname(path), { recursive: true });
      symlinkSync(relative(dirname(name), target), path);
    });
  }

  finish(): void {
    requireEmpty(this.folder, DRAFT_NAME);
    for (const name of readdirSync(this.#path)) renameSync(join(this.#path, name), join(this.folder, name));
    this.#folderToRemove = this.#path;
  }

  /** Removes the temporary folder, and with it everything that was written unless `finish` has run. */
  close(): void {
    discard(this.#folderToRemove);
  }
}
