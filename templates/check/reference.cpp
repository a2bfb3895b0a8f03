// Reads an input and prints one right answer, as a submission does.
#include <cstdio>

int main() {
  int n, divisor = 2;
  std::scanf("%d", &n);
  while (divisor * divisor <= n && n % divisor != 0) divisor++;
  if (divisor * divisor <= n) std::printf("Yes %d\n", divisor);
  else std::puts("No");
}
