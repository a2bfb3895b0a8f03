// Its divisor differs from the reference's, which shows that the check accepts any.
#include <cstdio>

int main() {
  int n;
  std::scanf("%d", &n);
  for (int small = 2; small <= n / small; small++) {
    if (n % small != 0) continue;
    std::printf("Yes %d\n", n / small);
    return 0;
  }
  std::puts("No");
}
