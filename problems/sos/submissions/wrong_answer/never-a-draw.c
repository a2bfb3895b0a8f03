// Random rows are almost never drawn.
#include <stdio.h>

int main(void) {
  int cases;
  scanf("%d", &cases);
  for (long long n; cases-- && scanf("%lld", &n) == 1;) {
    puts(n % 2 ? "First" : "Second");
  }
}
