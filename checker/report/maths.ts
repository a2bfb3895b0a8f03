/** Writes a formula, which KaTeX has turned into MathML, as one line of Unicode text. */
import type { Element, ElementContent } from 'hast';

type Alphabet = readonly [plain: string, small: string];

const SUPERSCRIPTS: Alphabet = ['0123456789+−′∘', '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻′°'];
const SUBSCRIPTS: Alphabet = ['0123456789+−ijkhmn', '₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₕₘₙ'];

const RELATION = /^(?:[=<>≤≥≠≡≈∼∈∉⊂⊆⊃⊇→←↔⇒⇐⇔⟹⟺↦⩽⩾≪≫]|:=|mod)$/u;
const BINARY = /^[+−±×⋅÷⊕⊗∧∨∪∩∖∗&]$/u;
const INVISIBLE = /[\u200b\u2061-\u2064]/gu;

function listElements({ children }: Element): Element[] {
  return children.filter((child) => child.type === 'element');
}

function parenthesize(text: string): string {
  return /^(?:[\p{L}\p{N}.]+|.|\([^()]*\))$/u.test(text) ? text : `(${text})`;
}

function formatScript(mark: string, [plain, small]: Alphabet, script: string): string {
  const text = script.replaceAll(' ', '');
  const letters = Array.from(text, (letter) => small[plain.indexOf(letter)]);
  if (letters.every((letter) => letter !== undefined)) return letters.join('');
  return letters.length > 1 ? `${mark}(${text})` : mark + text;
}

export function formatSubscript(text: string): string {
  return formatScript('_', SUBSCRIPTS, text.replaceAll('-', '−'));
}

export function formatSuperscript(text: string): string {
  return formatScript('^', SUPERSCRIPTS, text.replaceAll('-', '−'));
}

/** Puts spaces around relations and binary operators, and after commas and the names of functions. */
function formatRow(parts: readonly Element[]): string {
  let line = '';
  for (const part of parts) {
    const text = formatNode(part);
    const isOperator = part.tagName === 'mo';
    const followsOperand = /[\p{L}\p{N}\p{Pe}∣|′!…⋯⁺⁻∞]\s*$/u.test(line);
    if (RELATION.test(text) || (isOperator && followsOperand && BINARY.test(text))) line += ` ${text} `;
    else if (isOperator && /^[,;]$/.test(text) && part.properties.separator) line += `${text} `;
    else if ((isOperator && text === '') || /^[∑∏⨁⋃⋂∫]|^(?:min|max|lim)_/u.test(text)) line += `${text} `;
    else
      line = (text.startsWith('(') ? line.replace(/(?<=\b(?:log|ln|min|max|gcd|sin|cos|tan|exp)) $/, '') : line) + text;
  }
  return line.replaceAll(/ +/g, ' ').replaceAll('( ', '(');
}

function formatNode(node: ElementContent): string {
  if (node.type === 'text') return node.value.replaceAll(INVISIBLE, '').replaceAll(/\s/gu, ' ');
  if (node.type !== 'element' || node.tagName === 'annotation' || node.tagName === 'mphantom') return '';
  if (/^m(?:[ion]|text)$/.test(node.tagName)) return node.children.map(formatNode).join('');
  if (node.tagName === 'mspace') return ' ';
  const parts = listElements(node);
  if (!/^m(?:su|under|over|frac|root|table|tr)/.test(node.tagName))
    return node.tagName === 'msqrt' ? `√${parenthesize(formatRow(parts))}` : formatRow(parts);
  const texts = parts.map((part) => formatNode(part).trim());
  const [first = '', second = '', third = ''] = texts;
  switch (node.tagName) {
    case 'msub':
    case 'munder':
      return first + formatSubscript(second);
    case 'msup':
    case 'mover':
      return node.properties.accent ? `${parenthesize(first)}${second}` : first + formatSuperscript(second);
    case 'msubsup':
    case 'munderover':
      return first + formatSubscript(second) + formatSuperscript(third);
    case 'mfrac':
      return node.properties.linethickness === '0px'
        ? `${first} choose ${second}`
        : `${parenthesize(first)}/${parenthesize(second)}`;
    case 'mroot':
      return `${formatSuperscript(second)}√${parenthesize(first)}`;
    default:
      return texts.filter(Boolean).join(node.tagName === 'mtable' ? '; ' : ' ');
  }
}

export function formatFormula(formula: Element): string {
  return formatNode(formula).trim();
}
