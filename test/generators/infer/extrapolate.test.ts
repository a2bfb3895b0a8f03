import { expect, test } from 'vitest';
import { inferFormat } from '../../../generators/infer/infer.js';

function inferred(texts: string[]) {
  const examples = texts.map((text, at) => {
    const bytes = Buffer.from(`${text}\n`);
    return {
      name: `${at}`,
      size: bytes.length,
      read: (buffer, from) => bytes.copy(buffer, 0, Math.min(from, bytes.length)),
    };
  });
  return inferFormat(examples);
}

test.for([
  [['5', '72', '18'], 'x:5..100', 'x:0..72'],
  [['-1930', '2345', '8'], 'x:-2000..3000', 'x:-1930..2345'],
  [['1', '26', '8'], 'x:1..26', 'x:0..26'],
  [['1', '255', '8'], 'x:1..255', 'x:0..255'],
  [['1', '100000', '8'], 'x:1..1e5', 'x:0..1e5'],
  [['abcde', 'hijkm', 'dc'], 's[2..10]:"a-m"', 's[1..5]:"a-eh-km"'],
  [['ACGT', 'TTGCAACGTA', 'GC', 'CAT'], 's[2..10]:"ACGT"', 's[1..10]:"ACGT"'],
] as const)('%j is rounded to %s', ([texts, rounded, loose]) => {
  expect(inferred([...texts])).toMatchObject({ rounded, loose });
});

test('a loose format does not divide by a size, which may be 0', () => {
  const grid = (rows: number, columns: number) =>
    `${rows} ${columns}${`\n${Array.from({ length: columns }, (_, at) => at % 7).join(' ')}`.repeat(rows)}`;
  const { format, loose } = inferred([grid(1, 1e4), grid(1e4, 1), grid(100, 100), grid(2, 3), grid(5, 4)]);
  expect(format).toContain('(1e4/n)');
  expect(loose).toMatch(/^n:0\.\.1e4 m:0\.\.1e4 /);
});
