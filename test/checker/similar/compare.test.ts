import { expect, test } from 'vitest';
import { compareSources } from '../../../checker/similar/compare.js';
import { Random } from '../../../generators/base/random.js';
import { createFunctions, printCopy, printProgram } from '../../support/random-class.js';

function compared(texts: string[], { language = 'cpp', templates = [] as string[] } = {}) {
  const toSource = (text, at) => ({ path: String(at), student: String(at), problem: undefined, language, text });
  return compareSources(texts.map(toSource), templates.map(toSource));
}

/** The first `ring` students share one solution. Every source also has the `common` functions. */
function classOf(students: number, ring: number, { edits = 0, common = [] as string[] } = {}) {
  const random = new Random(`${students} ${ring}`);
  const original = createFunctions(random, 3);
  return Array.from({ length: students }, (_, at) =>
    at < ring
      ? printCopy(random, [...common, ...original], edits)
      : printProgram([...common, ...createFunctions(random, 3)]),
  );
}

const BOILERPLATE = createFunctions(new Random('boilerplate'), 9);

test.for([
  { students: 2, ring: 2, edits: 0, least: 1 },
  { students: 2, ring: 2, edits: 3, least: 0.8 },
  { students: 3, ring: 3, edits: 2, least: 0.5 },
  { students: 8, ring: 5, edits: 2, least: 0.4 },
  { students: 10, ring: 8, edits: 0, least: 1 },
  { students: 30, ring: 6, edits: 2, least: 0.7 },
  { students: 12, ring: 2, edits: 2, least: 0.7, common: BOILERPLATE },
  { students: 150, ring: 4, edits: 2, least: 0.7, common: BOILERPLATE.slice(0, 1) },
])(
  'a ring of $ring in a class of $students, with $edits edits each, comes first',
  ({ students, ring, least, ...options }) => {
    const { pairs } = compared(classOf(students, ring, options));
    const inRing = (ring * (ring - 1)) / 2;
    expect(
      pairs.slice(0, inRing).filter(({ b, similarity }) => Number(b.path) < ring && similarity >= least),
    ).toHaveLength(inRing);
    expect(pairs[inRing]?.similarity ?? 0).toBeLessThan(0.25);
  },
);

test('a large class has far fewer pairs than the square of its size', () => {
  expect(compared(classOf(200, 0)).pairs.length).toBeLessThanOrEqual(200 * 40);
});

test('those who hand in only what the class shares are not similar for that', () => {
  const texts = [...classOf(8, 0, { common: BOILERPLATE }), printProgram(BOILERPLATE), printProgram(BOILERPLATE)];
  expect(compared(texts).pairs[0].similarity).toBeLessThan(0.2);
});

test('a starter file that most of the class hands in unchanged ranks below a copy', () => {
  const { pairs } = compared([...classOf(5, 2, { edits: 2 }), ...Array(12).fill(printProgram(BOILERPLATE))]);
  expect(pairs.filter(({ similarity }) => similarity > 0.2)).toMatchObject([{ a: { path: '0' }, b: { path: '1' } }]);
});

test('a template counts for nothing, even in a class of two', () => {
  const texts = classOf(2, 0, { common: BOILERPLATE });
  expect(compared(texts).pairs[0].similarity).toBeGreaterThan(0.7);
  const { pairs, skipped } = compared([...texts, printProgram(BOILERPLATE, 'x')], {
    templates: [printProgram(BOILERPLATE)],
  });
  expect(pairs[0].similarity).toBeLessThan(0.2);
  expect(skipped).toEqual([{ path: '2', reason: 'it has no code but the template' }]);
});

test('passages give the lines of moved functions, and leave out the template', () => {
  const [first, second, given] = createFunctions(new Random(1), 3).map((text) => text.replaceAll('@', ''));
  const [a, b] = [given + first + second, second + given + first];
  const { pairs, findPassages } = compared([a, b], { templates: [given] });
  const excerpt = (text: string, [from, to]: readonly number[]) =>
    text
      .split('\n')
      .slice(from - 1, to)
      .join('\n');
  const passages = findPassages(pairs[0]).map((passage) => [excerpt(a, passage.a), excerpt(b, passage.b)]);
  expect(passages).toHaveLength(2);
  for (const [at, text] of [first, second].entries()) {
    expect(passages[at][0]).toBe(passages[at][1]);
    expect(text).toContain(passages[at][0]);
    expect(passages[at][0].length).toBeGreaterThan(0.7 * text.length);
  }
});

/** A head, two functions and a comment. Each name that can change has an @ before it. */
const LANGUAGES: Record<string, [string, string, string, string]> = {
  cpp: [
    '#include <vector>\n#define @rep(@i, @n) for (int @i = 0; @i < @n; @i++)\n',
    'struct @P { int @x; };\ntemplate <class @T> @T @gcd(@T @a, @T @b) { return @b ? @gcd(@b, @a % @b) : @a; }',
    'int main() { std::vector<@P> @v(9); @rep(@j, 9) { @v[@j].@x = @gcd(@j, 6); } puts("a // b"); }',
    '/* int x; */',
  ],
  python: [
    'import sys\n@LIMIT = 10 ** 9\n',
    'def @gcd(@a, @b):\n    while @b:\n        @a, @b = @b, @a % @b\n    return @a',
    'class @Box:\n    def @show(self, @v):\n        self.@x = [@i * 2 for @i in @v]\n        print(f"{@v} # {self.@x}")',
    '"""x = 1"""\n# y',
  ],
  java: [
    'import java.util.*;\n',
    'class @A { static int @gcd(int @a, int @b) { return @b == 0 ? @a : @gcd(@b, @a % @b); } }',
    'class @B { void @run(int[] @v) { @next: for (int @x : @v) if (@x > 1) System.out.println("x" + @x); } }',
    '/** int x; */',
  ],
  rust: [
    'use std::io;\n',
    'fn @gcd(@a: u64, @b: u64) -> u64 { if @b == 0 { @a } else { @gcd(@b, @a % @b) } }',
    'fn main() { let mut @s = 0; for @i in 1..9 { @s += @gcd(@i, 6); } println!("{@s} {}", @s + 1); }',
    '// let x;',
  ],
  go: [
    'package main\nimport "fmt"\n',
    'func @gcd(@a, @b int) int { for @b != 0 { @a, @b = @b, @a%@b }; return @a }',
    'func main() { @s := 0; for @i := 1; @i < 9; @i++ { @s += @gcd(@i, 6) }; fmt.Println(@s) }',
    '// x := 1',
  ],
  typescript: [
    'import @fs from "fs";\n',
    'function @gcd(@a: number, @b: number): number { return @b ? @gcd(@b, @a % @b) : @a; }',
    'function @run(@v) { const @s = @v.map((@x) => @gcd(@x, 6)); console.log(`${@s}`, { @key: 1 }); }',
    '// let x;',
  ],
  kotlin: [
    'import java.util.*\n',
    'fun @gcd(@a: Int, @b: Int): Int = if (@b == 0) @a else @gcd(@b, @a % @b)',
    'fun main() { var @s = 0; for (@i in 1 until 9) @s += @gcd(@i, 6); println("$@s") }',
    '/* val x */',
  ],
  csharp: [
    'using System;\n',
    'static int @Gcd(int @a, int @b) { return @b == 0 ? @a : @Gcd(@b, @a % @b); }',
    'static void Main() { int @s = 0; for (int @i = 1; @i < 9; @i++) @s += @Gcd(@i, 6); Console.WriteLine(@s); }',
    '// int x;',
  ],
  pascal: [
    'var @s: longint;\n',
    'function @gcd(@a, @b: longint): longint; begin if @b = 0 then exit(@a) else exit(@gcd(@b, @a mod @b)) end;',
    "procedure @run; var @i: integer; begin for @i := 1 to 9 do @s := @s + @gcd(@i, 6); writeln('{', @s) end;",
    '{ x := 1 } (* y *)',
  ],
};

test.for(Object.entries(LANGUAGES))(
  'in %s, names, comments and the order of functions change nothing',
  ([language, parts]) => {
    const [head, first, second, comment] = parts;
    const original = [head, first, second, ''].join('\n').replaceAll('@', '');
    const copy = [comment, head, second, comment, '', first, ''].join('\n').replaceAll('@', 'Other_');
    const other = [head, first.replaceAll(/[%0]|mod/g, '+'), ''].join('\n').replaceAll('@', '');
    expect(compared([original, copy], { language }).pairs[0].similarity).toBe(1);
    expect(compared([original, other], { language }).pairs[0].similarity).toBeLessThan(0.7);
  },
);

test('a source that does not parse is still compared', () => {
  const [text] = classOf(1, 0);
  expect(compared([text, `}} ) "\n${text.replaceAll('{', '')}`]).pairs[0].similarity).toBeGreaterThan(0.7);
});
