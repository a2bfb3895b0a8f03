/** The server and the pages search alike. A browser loads this file too. */

function fold(text: string): string {
  return text.normalize('NFKC').toUpperCase().replaceAll(/\s+/g, ' ').trim();
}

/** Whether `part` is in the problem's id or in its title in any language, whatever the letter case. */
export function matchesTitle(
  { id, names }: { id: string; names: Readonly<Record<string, string>> },
  part: string,
): boolean {
  return [id, ...Object.values(names)].some((title) => fold(title).includes(fold(part)));
}
