/** The words of a line in a Polygon script. Double quotes keep spaces within a word. */
export function splitScriptLine(line: string): string[] {
  return Array.from(line.matchAll(/(?:"[^"]*"|\S)+/g), ([word]) => word.replaceAll(/"([^"]*)"/g, '$1'));
}
