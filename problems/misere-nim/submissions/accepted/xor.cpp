#include <cstdio>

int main() {
  int n, x = 0;
  bool above_one = false;
  scanf("%d", &n);
  for (int a; n-- && scanf("%d", &a) == 1;) x ^= a, above_one |= a > 1;
  puts((x != 0) == above_one ? "Yes" : "No");
}
