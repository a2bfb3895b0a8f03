// An ICPC interactor, whose input is a count and as many numbers to be guessed.
#include <stdio.h>

enum { ACCEPTED = 42, REJECTED = 43 };

int main(int count, char **words) {
  FILE *input = count > 1 ? fopen(words[1], "r") : NULL;
  int rounds, secret, guess;
  if (!input || fscanf(input, "%d", &rounds) != 1) return 1;
  setlinebuf(stdout);
  printf("%d\n", rounds);
  while (fscanf(input, "%d", &secret) == 1) {
    do {
      if (scanf("%d", &guess) != 1) return REJECTED;
      puts(secret < guess ? "<" : secret > guess ? ">" : "=");
    } while (guess != secret);
  }
  return ACCEPTED;
}
