#include <cstdio>

int main() {
  int n, found = 0;
  std::scanf("%d", &n);
  for (int divisor = 2; divisor * divisor < n; divisor++)
    if (n % divisor == 0) found = divisor;
  if (found) std::printf("Yes %d\n", found);
  else std::puts("No");
}
