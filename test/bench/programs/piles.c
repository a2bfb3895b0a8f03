// Prints a Nim position of up to 10 piles. online-judge-tools gives a generator no seed.
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int main(int count, char **words) {
  srand(count > 1 ? (unsigned)atol(words[1]) : (unsigned)getpid());
  int piles = 1 + rand() % 10;
  printf("%d\n", piles);
  while (piles--) printf("%d%c", rand() % 1000000001, piles ? ' ' : '\n');
}
