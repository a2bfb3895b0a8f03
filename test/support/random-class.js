// Random C++ programs, and disguised copies of them, for the tests and the benchmark of `grundy similar`.

const NAMES = ['a', 'b', 'n', 'k', 'sum', 'best'];

function createExpression(random, depth) {
  if (depth === 0) return random.chance(0.7) ? `@${random.pick(NAMES)}` : String(random.int(0, 9));
  const [left, right] = [depth - 1, random.int(0, depth - 1)].map((below) => createExpression(random, below));
  return random.pick([
    `(${left} ${random.pick([...'+-*/%^&|'])} ${right})`,
    `@table[${left}]`,
    `max(${left}, ${right})`,
  ]);
}

function createStatement(random) {
  const expression = () => createExpression(random, random.int(0, 2));
  const assignment = `@${random.pick(NAMES)} ${random.pick(['=', '+=', '-=', '^='])} ${expression()};`;
  const condition = `${expression()} ${random.pick(['<', '>', '==', '!=', '<='])} ${expression()}`;
  return random.pick([
    assignment,
    `if (${condition}) ${assignment}`,
    `while (${condition}) ${assignment}`,
    `for (int @i = ${random.int(0, 1)}; @i < ${expression()}; @i++) ${assignment}`,
  ]);
}

/** Functions, in which each name has an @ before it. */
export function createFunctions(random, count) {
  return Array.from({ length: count }, () => {
    const body = Array.from({ length: random.int(6, 10) }, () => `  ${createStatement(random)}\n`).join('');
    return `int @f${random.int(0, 1e6)}(int @a, int @b) {\n${body}  return @sum;\n}\n`;
  });
}

export function printProgram(functions, prefix = '') {
  return ['#include <bits/stdc++.h>\nusing namespace std;\nint @n, @k, @sum, @best, @table[100];\n', ...functions]
    .join('\n')
    .replaceAll('@', prefix);
}

/** The same functions in another order, with other names, comments and layout, and `edits` statements added. */
export function printCopy(random, functions, edits = 0) {
  const copy = random.shuffle(functions);
  for (let edit = 0; edit < edits; edit++)
    copy[edit % copy.length] = copy[edit % copy.length].replace('  return', `  ${createStatement(random)}\n  return`);
  return printProgram(copy, `my${random.int(0, 99)}_`).replaceAll(';\n', () =>
    random.pick([' ;\n\n', '; // step\n', '; /* so */ ']),
  );
}
