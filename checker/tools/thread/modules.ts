/** Loads a problem's modules inside its thread, and checks that each exports what its role needs. */
import { basename } from 'node:path';
import type { Format } from '../../../generators/format/format.js';
import { FormatError } from '../../../generators/format/source.js';
import { restrictFormat } from '../../../generators/notation/restrict.js';

export type Exports = Readonly<Record<string, unknown>>;
type AnyFunction = (...parameters: unknown[]) => unknown;

/** One of a problem's TypeScript files, bundled with all that it imports. */
export interface Bundle {
  readonly source: string;
  readonly url: string;
  /** Changes when the content of anything that it imports does. */
  readonly key: string;
  /** For a format, a subtask's condition that its inputs must meet too. */
  readonly where?: string | undefined;
}

const loaded = new Map<string, Promise<Exports>>();
const restricted = new Map<string, Format<unknown>>();

export function loadExports({ url }: Bundle): Promise<Exports> {
  const exports = loaded.get(url) ?? (import(url) as Promise<Exports>);
  loaded.set(url, exports);
  return exports;
}

/** Stands for a module that is loaded already, as in an exported validator. */
export function registerModule(source: string, exports: Exports): Bundle {
  loaded.set(source, Promise.resolve(exports));
  return { source, url: source, key: source };
}

export async function loadFunction(bundle: Bundle): Promise<AnyFunction> {
  const exported = (await loadExports(bundle)).default;
  if (typeof exported !== 'function') throw new Error('its default export must be a function');
  return exported as AnyFunction;
}

export async function loadFormat(bundle: Bundle): Promise<Format<unknown>> {
  const exported = (await loadExports(bundle)).default as Partial<Format<unknown>> | undefined;
  if (!exported?.definition) throw new Error(`the default export of ${basename(bundle.source)} must be a format(...)`);
  const { url, where } = bundle;
  if (where === undefined) return exported as Format<unknown>;
  const key = `${url} ${where}`;
  const format = restricted.get(key) ?? restrictFormat(exported as Format<unknown>, where);
  restricted.set(key, format);
  return format;
}

/** The input as the problem's code takes it: parsed, or as text where there is no format. */
export async function parseInput(format: Bundle | undefined, text: string): Promise<unknown> {
  if (!format) return text;
  try {
    return (await loadFormat(format)).parse(text);
  } catch (error) {
    if (error instanceof FormatError) error.message = `the input breaks the format at ${error.message}`;
    throw error;
  }
}
