# With only piles of one stone every move is forced, so their number decides.
from functools import reduce
from operator import xor

n = int(input())
piles = list(map(int, input().split()))
wins = n % 2 == 0 if sum(piles) == n else reduce(xor, piles) != 0
print("Yes" if wins else "No")
