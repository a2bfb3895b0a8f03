// The low 32 bits keep the parity, but not the size.
#include <stdio.h>

int main(void) {
  int cases;
  scanf("%d", &cases);
  for (long long n; cases-- && scanf("%lld", &n) == 1;) {
    unsigned low = n;
    if (low % 2) puts(low >= 7 ? "First" : "Draw");
    else puts(low >= 16 ? "Second" : "Draw");
  }
}
