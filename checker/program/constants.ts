/** Substitutes a problem's constants into text and source files. */

/** Replaces each `{{name}}` and `{{name.variant}}` that has a value. */
export function withConstants(text: string, constants: Readonly<Record<string, string>> = {}): string {
  return text.replaceAll(/\{\{([\w.]+)\}\}/g, (sequence, name: string) =>
    Object.hasOwn(constants, name) ? (constants[name] ?? '') : sequence,
  );
}

/** The same for files in any encoding, whose other bytes stay as they are. */
export function filesWithConstants(
  files: ReadonlyMap<string, Buffer>,
  constants: Readonly<Record<string, string>> = {},
): ReadonlyMap<string, Buffer> {
  const values = Object.entries(constants).map(
    ([name, value]) => [name, Buffer.from(value).toString('latin1')] as const,
  );
  if (values.length === 0) return files;
  const substitute = (bytes: Buffer): Buffer =>
    Buffer.from(withConstants(bytes.toString('latin1'), Object.fromEntries(values)), 'latin1');
  return new Map(Array.from(files, ([name, bytes]) => [name, substitute(bytes)]));
}
