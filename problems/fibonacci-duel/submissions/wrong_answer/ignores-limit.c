// Takes the largest amount that would win if there were no limit.
#include <stdio.h>

int largest_term(int n) {
  int term = 1;
  for (int next = 2; next <= n; term = next - term) next += term;
  return term;
}

int largest_win(int n) {
  int rest = n - largest_term(n);
  return rest == 0 ? n : 2 * rest < n - rest ? rest : largest_win(rest);
}

int main(void) {
  setbuf(stdout, NULL);
  int n;
  scanf("%d", &n);
  int mine = largest_term(n) < n;
  puts(mine ? "First" : "Second");
  for (int take; n > 0; n -= take, mine = !mine) {
    if (mine) printf("%d\n", take = largest_win(n));
    else if (scanf("%d", &take) != 1) break;
  }
}
