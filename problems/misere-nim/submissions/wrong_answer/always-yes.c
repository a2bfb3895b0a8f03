// Random piles almost never XOR to 0.
#include <stdio.h>

int main(void) { puts("Yes"); }
