export type { Dialogue } from './dialogue.js';
export type { Fields } from './fields.js';
export { format, type Format, type InputOf } from './format.js';
export type { Lines } from './lines.js';
export type { Reader } from './reader.js';
export { Random } from './random.js';
export { FormatError } from './source.js';
export { edge, type Edge, family, type Family } from './tests.js';
export { valuesWithXor } from './piles.js';
