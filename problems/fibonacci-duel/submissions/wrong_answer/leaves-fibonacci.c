// Leaves the nearest Fibonacci number, whatever the limit and the reply.
#include <stdio.h>

int largest_term(int n) {
  int term = 1;
  for (int next = 2; next <= n; term = next - term) next += term;
  return term;
}

int main(void) {
  setbuf(stdout, NULL);
  int n;
  scanf("%d", &n);
  int mine = largest_term(n) < n;
  puts(mine ? "First" : "Second");
  for (int take; n > 0; n -= take, mine = !mine) {
    if (mine) printf("%d\n", take = largest_term(n) == n ? n : n - largest_term(n));
    else if (scanf("%d", &take) != 1) break;
  }
}
