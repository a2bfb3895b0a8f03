/** A language's definition, with the same keys as the user's config.yaml. docs/languages.md describes each. */
export interface Language {
  readonly id: string;
  readonly name: string;
  readonly extensions: readonly string[];
  readonly compile?: readonly string[];
  readonly flags?: readonly string[];
  /** The arguments that define `{macro}`, which is `NAME` or `NAME=VALUE`. */
  readonly define?: readonly string[];
  /** Added to `compile`, and dropped again if the program can't be linked statically. */
  readonly static_flags?: readonly string[];
  readonly precompile?: { readonly header: string; readonly arguments: readonly string[] };
  /** A program that is compiled once, to fill the compiler's own cache for all later builds. */
  readonly warm_up?: { readonly name: string; readonly text: string };
  readonly run: readonly string[];
  readonly environment?: Readonly<Record<string, string>>;
  /** Arguments that make a shim print the real program, or the folder that it is installed in. */
  readonly locate?: readonly string[];
  /** `{home}` is the first of these folders, from the program's install prefix, that holds the file. */
  readonly home?: { readonly program: string; readonly folders: readonly string[]; readonly file: string };
  /** Other paths that the toolchain needs to read. */
  readonly read?: readonly string[];
  /** The user's own folders of headers or modules. */
  readonly libraries?: readonly string[];
  readonly imports?: ImportStyle;
  readonly source_name?: string;
  /** A pattern for sources that the toolchain reads in any encoding. Others are made valid UTF-8. */
  readonly keep_bytes?: string;
  /** The memory that the runtime needs in addition to its heap, in MiB. */
  readonly runtime_memory?: number;
  /** What time limits are multiplied by, unless the problem has a factor for this language. */
  readonly time_factor?: number | undefined;
  /** A pattern for what the runtime prints when it runs out of memory. */
  readonly out_of_memory?: string;
  readonly install?: string;
  /** The source of a program that prints "ok". */
  readonly self_test?: string;
}

export const IMPORT_STYLES = ['c', 'python', 'java', 'rust', 'javascript', 'pascal'] as const;
export type ImportStyle = (typeof IMPORT_STYLES)[number];

export const EXECUTABLE = 'executable';

export const PLACEHOLDERS = [
  'source',
  'output',
  'flags',
  'libraries',
  'memory',
  'heap',
  'stack',
  'stack_kib',
  'class',
  'entry',
  'node',
  'esbuild',
  'prefix',
];

/** The id that a problem's rules for this language go by, unless it has rules of its own. */
export function baseLanguageId({ id }: Language): string {
  return id === 'pypy' ? 'python' : id;
}

export function addFlags(language: Language, flags: readonly string[]): Language {
  return { ...language, flags: [...(language.flags ?? []), ...flags] };
}

export function selfTestFileName({ extensions }: Language): string {
  return `Main.${extensions[0] ?? 'txt'}`;
}

/** Fills in each `{placeholder}`. One that stands alone may become several arguments, or none. */
export function fillTemplate(
  template: readonly string[],
  values: Readonly<Record<string, string | number | readonly string[] | undefined>>,
): string[] {
  return template.flatMap((part) => {
    const whole = values[/^\{(\w+)\}$/.exec(part)?.[1] ?? ''];
    if (typeof whole === 'object') return whole;
    return part.replaceAll(/\{(\w+)\}/g, (placeholder, name: string) => String(values[name] ?? placeholder));
  });
}
