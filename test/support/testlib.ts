import { cSource } from './programs.js';

/** A header with testlib's conventions alone: the order of the arguments, the exit statuses and the words on stderr. */
export const HEADER = `#include <stdio.h>
#include <stdlib.h>
static FILE *inf, *ouf, *ans, *tout;
static void quit(int status, const char *words) { fprintf(stderr, "%s\\n", words); exit(status); }
static int readInt(FILE *file) {
  int value;
  if (fscanf(file, "%d", &value) != 1) file == ouf ? quit(2, "wrong output format no integer") : quit(3, "FAIL no integer");
  return value;
}
static void registerTestlibCmd(int argc, char **argv) {
  if (argc != 4) quit(3, "FAIL arguments");
  inf = fopen(argv[1], "r"), ouf = fopen(argv[2], "r"), ans = fopen(argv[3], "r");
}
static void registerInteraction(int argc, char **argv) {
  if (argc != 4) quit(3, "FAIL arguments");
  inf = fopen(argv[1], "r"), tout = fopen(argv[2], "w"), ans = fopen(argv[3], "r"), ouf = stdin;
}
static void registerValidation(int argc, char **argv) { inf = stdin; }
`;

function program(start: string, body: string) {
  return `#include "testlib.h"\n${cSource(`${start}(argc, argv); ${body}`)}`;
}

export const checker = (body: string) => program('registerTestlibCmd', body);
export const interactor = (body: string) => program('registerInteraction', body);
export const validator = (body: string) => program('registerValidation', body);

export const SAME = checker(`if (readInt(ouf) != readInt(ans)) quit(1, "wrong answer they differ");
  if (fscanf(ouf, " %*c") != EOF) quit(2, "wrong output format more follows"); quit(0, "ok");`);

/** Its points are the number in the output. */
export const AWARDS = checker('fprintf(stderr, "points %d well tried\\n", readInt(ouf)); return 7;');

/** Says the input, and writes the reply down for the checker. It rejects a negative one by itself. */
export const RELAY = interactor(`printf("%d\\n", readInt(inf)); fflush(stdout); int reply = readInt(ouf);
  if (reply < 0) quit(1, "wrong answer negative"); fprintf(tout, "%d\\n", reply); quit(0, "ok");`);

/** A solution that prints this expression of the number `n` that it reads. */
export function printing(expression: string) {
  return cSource(`int n; scanf("%d", &n); printf("%d\\n", ${expression});`);
}
