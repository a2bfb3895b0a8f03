// Takes one stone unless it can take them all: legal, but it loses.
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
  for (int take = 0; n > 0; n -= take, mine = !mine) {
    if (mine) printf("%d\n", take = n <= 2 * take ? n : 1);
    else if (scanf("%d", &take) != 1) break;
  }
}
