# Each vertex keeps its successors' values as the bits of one number, whose lowest 0 bit is the mex.
import sys

n, m, k, *rest = map(int, sys.stdin.buffer.read().split())
predecessors = [[] for _ in range(n + 1)]
for u, v in zip(rest[0 : 2 * m : 2], rest[1 : 2 * m : 2]):
    predecessors[v].append(u)
taken = [0] * (n + 1)
value = [0] * (n + 1)
for v in range(n, 0, -1):
    bit = ~taken[v] & (taken[v] + 1)
    value[v] = bit.bit_length() - 1
    for u in predecessors[v]:
        taken[u] |= bit
x = 0
for token in rest[2 * m :]:
    x ^= value[token]
print("Yes" if x else "No")
