// Adds the piles instead of taking their XOR.
#include <cstdio>

int main() {
  int n;
  long long sum = 0;
  scanf("%d", &n);
  for (int a; n-- && scanf("%d", &a) == 1;) sum += a;
  puts(sum ? "Yes" : "No");
}
