/** Builds a page's path from its segments, escaping each. */
export function buildPath(...segments: (string | number)[]): string {
  return `/${segments.map(encodeURIComponent).join('/')}`;
}
