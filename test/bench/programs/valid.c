// The cheapest input validator there is, for a peer that insists on one.
int main(void) { return 42; }
