/** A page's address, from its segments. */
export function buildPath(...segments: (string | number)[]): string {
  return `/${segments.map(encodeURIComponent).join('/')}`;
}
