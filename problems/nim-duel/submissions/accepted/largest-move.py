# Of all the winning moves, makes the one that takes the most.
from functools import reduce
from operator import xor

input()
piles = list(map(int, input().split()))
print("First" if reduce(xor, piles) else "Second", flush=True)
while any(piles):
    x = reduce(xor, piles)
    if x:
        take, number = max((pile - (pile ^ x), number) for number, pile in enumerate(piles, 1))
        print(number, take, flush=True)
    else:
        number, take = map(int, input().split())
    piles[number - 1] -= take
