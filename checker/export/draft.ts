import { chmodSync, mkdirSync, readdirSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Content, saveContent } from '../base/content.js';
import { UsageError } from '../base/errors.js';
import { withFileErrors, displayPath, tryStat } from '../base/paths.js';
import { discard } from '../base/scratch.js';
import type { PackageFormat } from './formats.js';

/** A name that the package format allows, for a file or a folder. */
export function allowedName(name: string): string {
  return name
    .replaceAll(/[^\w.-]+/g, '-')
    .replace(/^[.-]+/, '_')
    .slice(-200);
}

export function requireEmpty(folder: string, but?: string): void {
  if (tryStat(folder) && withFileErrors(folder, () => readdirSync(folder)).some((name) => name !== but))
    throw new UsageError(`${displayPath(folder)} is not empty, and is left as it is. Choose another folder.`);
}

const DRAFT_NAME = `.grundy-export-${process.pid}`;

/** A package as it is being written. It lies hidden in its folder until it is whole. */
export class Draft {
  /** What the package lacks, or what its user must know. */
  readonly notes: string[] = [];
  readonly #path: string;
  /** The outermost folder that is ours to remove. */
  #made: string;

  constructor(
    private readonly folder: string,
    readonly format: PackageFormat,
    readonly wantsLatex: boolean,
  ) {
    this.#path = join(folder, DRAFT_NAME);
    this.#made = withFileErrors(folder, () => mkdirSync(this.#path, { recursive: true })) ?? this.#path;
  }

  add(name: string, content: Content | string, mode = 0o644): void {
    const path = join(this.#path, name);
    if (tryStat(path)) throw new UsageError(`two files would both be written as ${name}; rename one`);
    withFileErrors(this.folder, () => {
      mkdirSync(dirname(path), { recursive: true });
      saveContent(typeof content === 'string' ? Buffer.from(content) : content, path);
      chmodSync(path, mode);
    });
  }

  finish(): void {
    requireEmpty(this.folder, DRAFT_NAME);
    for (const name of readdirSync(this.#path)) renameSync(join(this.#path, name), join(this.folder, name));
    this.#made = this.#path;
  }

  /** Leaves the whole package, or nothing. */
  close(): void {
    discard(this.#made);
  }
}
