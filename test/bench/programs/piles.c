/* Up to 20 piles, from the seed that is its argument. online-judge-tools gives a generator none. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int main(int count, char **arguments) {
  srand(count > 1 ? (unsigned)atoi(arguments[1]) : (unsigned)getpid());
  int n = 1 + rand() % 20;
  printf("%d\n", n);
  while (n--) printf("%d%c", rand() % 1000000001, n ? ' ' : '\n');
}
