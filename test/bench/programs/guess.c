// Finds each of guess-interactor.c's secret numbers, from 1 to 2^30, by binary search.
#include <stdio.h>

int main(void) {
  int rounds;
  if (scanf("%d", &rounds) != 1) return 1;
  while (rounds--) {
    char reply = 0;
    for (int low = 1, high = 1 << 30; reply != '=';) {
      int guess = low + (high - low) / 2;
      printf("%d\n", guess);
      fflush(stdout);
      if (scanf(" %c", &reply) != 1) return 1;
      if (reply == '<') high = guess - 1;
      if (reply == '>') low = guess + 1;
    }
  }
}
