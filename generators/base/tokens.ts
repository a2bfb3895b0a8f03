/** An integer in canonical form: no plus sign, no leading zeros and no "-0". */
export const INTEGER = /^(?:0|-?[1-9]\d*)$/;

/** A number as the ICPC default validator reads it: no `inf`, no `nan`, no hexadecimal. */
export const FLOAT = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?$/;

export function isSpace(code: number): boolean {
  return code === 32 || (code >= 9 && code <= 13);
}

/** Spaces that look like the plain one, and characters that show as nothing. */
const INVISIBLE = /(?! )[\p{Z}\p{Cf}\p{Default_Ignorable_Code_Point}\x7f-\x9f\u2800]/gu;
const MAX_QUOTED = 40;

/** Replaces each invisible character by its JSON escape, as in `2\u00a01`. */
export function spellInvisible(text: string): string {
  const escape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return text.replaceAll(INVISIBLE, (character) => character.split('').map(escape).join(''));
}

export function quoteToken(token: string): string {
  const start = Array.from(token.slice(0, 2 * MAX_QUOTED))
    .slice(0, MAX_QUOTED)
    .join('');
  return spellInvisible(JSON.stringify(start === token ? token : `${start}...`));
}
