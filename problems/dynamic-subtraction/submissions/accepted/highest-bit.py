# Leave only the highest bit: it is more than all the others together, so the opponent can't take it.
for _ in range(int(input())):
    n = int(input())
    rest = n - (1 << n.bit_length() - 1)
    print(f"Yes {rest}" if rest else "No")
