// Expects the second player to mirror every move.
#include <stdio.h>

int main(void) {
  int cases;
  scanf("%d", &cases);
  for (unsigned long long r, c; cases-- && scanf("%llu %llu", &r, &c) == 2;)
    puts(r == c ? "No" : "Yes");
}
