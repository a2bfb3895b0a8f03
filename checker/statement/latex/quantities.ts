/** The numbers and units of siunitx and numprint, as TeX that KaTeX knows. */

const UNITS: Readonly<Record<string, string>> = {
  nano: 'n',
  micro: 'µ',
  milli: 'm',
  centi: 'c',
  deci: 'd',
  kilo: 'k',
  mega: 'M',
  giga: 'G',
  kibi: 'Ki',
  mebi: 'Mi',
  gibi: 'Gi',
  meter: 'm',
  metre: 'm',
  gram: 'g',
  kilogram: 'kg',
  second: 's',
  minute: 'min',
  hour: 'h',
  day: 'd',
  liter: 'L',
  litre: 'L',
  byte: 'B',
  bit: 'bit',
  hertz: 'Hz',
  newton: 'N',
  joule: 'J',
  watt: 'W',
  volt: 'V',
  ampere: 'A',
  kelvin: 'K',
  radian: 'rad',
  celsius: '°C',
  degreeCelsius: '°C',
  degree: '°',
  percent: '\\%',
  per: '/',
  squared: '^2',
  cubed: '^3',
  ...Object.fromEntries('mm cm m km mg g kg ms s'.split(' ').map((symbol) => [symbol, symbol])),
};

/** Groups digits in threes from five digits on, and writes `1e9` as a power of ten. */
function formatNumber(number: string): string {
  const [, mantissa = number, exponent] =
    /^([-+\d.,]*)[eE]\+?(-?\d+)$/.exec(number.trim().replace(/^\{(.*)\}$/, '$1')) ?? [];
  const grouped = mantissa
    .replaceAll(/(?<=\d)(?:\\,|\s)(?=\d)/g, '')
    .replaceAll(/(?<![.,\d])\d{5,100}(?!\d)/g, (digits) => digits.replaceAll(/\B(?=(?:\d{3})+$)/g, '\\,'))
    .replaceAll(/(?<=\d),/g, '{,}');
  if (exponent === undefined) return grouped;
  return `${grouped}${/\d/.test(grouped) ? ' \\times ' : ''}10^{${exponent}}`;
}

function formatUnit(unit: string): string {
  const symbols = unit.replaceAll(/\\([a-zA-Z]+)\s*/g, (command, name: string) =>
    Object.hasOwn(UNITS, name) ? (UNITS[name] ?? '') : command,
  );
  return `\\mathrm{${symbols}}`;
}

function formatQuantity(read: () => string): string {
  return `${formatNumber(read())}\\,${formatUnit(read())}`;
}

/** `read` gives a command's next argument. */
export const QUANTITIES = new Map<string, (read: () => string) => string>(
  Object.entries({
    num: (read: () => string) => formatNumber(read()),
    numprint: (read: () => string) => formatNumber(read()),
    ang: (read: () => string) => `${formatNumber(read())}^\\circ`,
    si: (read: () => string) => formatUnit(read()),
    unit: (read: () => string) => formatUnit(read()),
    SI: formatQuantity,
    qty: formatQuantity,
  }),
);
