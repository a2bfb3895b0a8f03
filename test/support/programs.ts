import { fileWith } from './files.js';

/** A C program with this body for `main`. */
export function cProgram(body: string, name = 'program.c') {
  const headers = ['stdio', 'stdlib', 'string', 'unistd'].map((header) => `#include <${header}.h>\n`).join('');
  return fileWith(name, `${headers}int main(int argc, char **argv) { ${body} }\n`);
}

/** Prints its input. */
export function echo() {
  return cProgram('for (int c; (c = getchar()) != EOF;) putchar(c);');
}

/** A plain folder's files: each test's answer is its input. */
export function echoTests(...inputs: (string | number)[]) {
  return Object.fromEntries(
    inputs.flatMap((input, at) => ['in', 'ans'].map((end) => [`${at + 1}.${end}`, `${input}\n`])),
  );
}
