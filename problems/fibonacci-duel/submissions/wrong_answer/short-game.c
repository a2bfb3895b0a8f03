// Stops after 3,000 moves.
#include <stdio.h>

int largest_term(int n) {
  int term = 1;
  for (int next = 2; next <= n; term = next - term) next += term;
  return term;
}

int smallest_term(int n) { return largest_term(n) == n ? n : smallest_term(n - largest_term(n)); }

int main(void) {
  setbuf(stdout, NULL);
  int n;
  scanf("%d", &n);
  int mine = largest_term(n) < n;
  puts(mine ? "First" : "Second");
  for (int take, moves = 0; n > 0 && moves++ < 3000; n -= take, mine = !mine) {
    if (mine) printf("%d\n", take = smallest_term(n));
    else if (scanf("%d", &take) != 1) break;
  }
}
