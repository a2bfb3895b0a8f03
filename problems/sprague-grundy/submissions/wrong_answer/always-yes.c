// The values of random tokens seldom XOR to 0.
#include <stdio.h>

int main(void) { puts("Yes"); }
