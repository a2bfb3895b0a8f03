/* Prints its input. */
#include <stdio.h>

int main(void) {
  static char chunk[1 << 16];
  for (size_t length; (length = fread(chunk, 1, sizeof chunk, stdin)) > 0;) fwrite(chunk, 1, length, stdout);
}
