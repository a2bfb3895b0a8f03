// Searches any game of up to 500 stones exhaustively, without memoization.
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
  long long stones = 0, x = 0;
  scanf("%d", &n);
  for (int i = 0; i < n && scanf("%d", &piles[i]) == 1; i++) stones += piles[i], x ^= piles[i];
  puts((stones <= 500 ? wins() : x) ? "Yes" : "No");
}
