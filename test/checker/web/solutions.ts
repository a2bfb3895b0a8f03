/** Solutions of the catalogue's Nim. They are in C, which compiles fastest. */
function nimWith(step: string) {
  return `#include <stdio.h>

int main(void) {
    int n, pile, sum = 0;
    scanf("%d", &n);
    while (n--) {
        scanf("%d", &pile);
        ${step};
    }
    puts(sum ? "Yes" : "No");
}
`;
}

export const RIGHT = nimWith('sum ^= pile');
/** Fails the second sample. */
export const PLAINLY_WRONG = nimWith('sum |= pile');
/** Passes the samples. */
export const SUBTLY_WRONG = nimWith('sum ^= pile % 1024');
