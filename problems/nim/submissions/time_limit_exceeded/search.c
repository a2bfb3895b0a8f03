// Plays the game out, remembering nothing.
#include <stdio.h>

int n, piles[100000];

int wins(void) {
  for (int i = 0; i < n; i++)
    for (int before = piles[i], left = 0; left < before; left++) {
      piles[i] = left;
      int opponent_wins = wins();
      piles[i] = before;
      if (!opponent_wins) return 1;
    }
  return 0;
}

int main(void) {
  scanf("%d", &n);
  for (int i = 0; i < n; i++) scanf("%d", &piles[i]);
  puts(wins() ? "Yes" : "No");
}
