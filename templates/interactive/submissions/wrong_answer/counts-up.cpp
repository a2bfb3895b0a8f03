#include <cstdio>

int main() {
  char reply[16];
  for (int guess = 1; std::scanf("%15s", reply) == 1 && reply[0] != 'c'; guess++) {
    std::printf("%d\n", guess);
    std::fflush(stdout);
  }
}
