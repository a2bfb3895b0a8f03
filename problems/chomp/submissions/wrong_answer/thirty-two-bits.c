// Keeps only the low 32 bits of each side.
#include <stdio.h>

int main(void) {
  int cases;
  scanf("%d", &cases);
  for (unsigned long long r, c; cases-- && scanf("%llu %llu", &r, &c) == 2;)
    puts((unsigned)r == 1 && (unsigned)c == 1 ? "No" : "Yes");
}
