/** Splits user names as people type or paste them: one to a line, or with spaces or commas between them. */
export function parseNames(text: string): string[] {
  return text.split(/[\s,;，；、]+/).filter(Boolean);
}
