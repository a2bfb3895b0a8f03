import { fileWith } from './files.js';

/** The source of a C program with this body for `main`. */
export function cSource(body: string) {
  const headers = ['stdio', 'stdlib', 'string', 'unistd'].map((header) => `#include <${header}.h>\n`).join('');
  return `${headers}int main(int argc, char **argv) { ${body} }\n`;
}

export function cProgram(body: string, name = 'program.c') {
  return fileWith(name, cSource(body));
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
