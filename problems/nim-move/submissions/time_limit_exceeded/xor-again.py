# Works out the XOR of the other piles anew for each pile.
from functools import reduce
from operator import xor

input()
piles = list(map(int, input().split()))
if reduce(xor, piles) == 0:
    print("No")
else:
    for i, pile in enumerate(piles):
        others = reduce(xor, piles[:i] + piles[i + 1 :], 0)
        if others < pile:
            print("Yes", i + 1, pile - others)
            break
