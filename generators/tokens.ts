/** An integer in its one plain spelling. */
export const INTEGER = /^(?:0|-?[1-9]\d*)$/;

/** A number as the ICPC default validator reads it: no `inf`, no `nan`, no hexadecimal. */
export const FLOAT = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?$/;

export function isSpace(code: number): boolean {
  return code === 32 || (code >= 9 && code <= 13);
}

export function quoteToken(token: string): string {
  return JSON.stringify(token.length > 40 ? `${token.slice(0, 40)}...` : token);
}
