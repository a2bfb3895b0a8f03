// Every double above 2^53 is even.
#include <stdio.h>

int main(void) {
  int cases;
  scanf("%d", &cases);
  for (double a, b; cases-- && scanf("%lf %lf", &a, &b) == 2;) {
    long long first = a, second = b;
    if (first & second & 1) puts("No");
    else printf("Yes 1 %lld\n", (first & 1 ? second : first) - 1);
  }
}
