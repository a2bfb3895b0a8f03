/** A page's address, from its segments. */
export function pathOf(...segments: (string | number)[]): string {
  return `/${segments.map(encodeURIComponent).join('/')}`;
}
