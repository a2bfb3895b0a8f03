#include <cstdio>

int main() {
  int n, x = 0;
  scanf("%d", &n);
  for (int a; n-- && scanf("%d", &a) == 1;) x ^= a;
  puts(x ? "Yes" : "No");
}
