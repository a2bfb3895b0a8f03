# One integer for each set of counts holds the results of all the piles.
from functools import lru_cache


def wins_by(counts):
    for k, count in enumerate(counts, 1):
        if count:
            yield k, ~won(counts[: k - 1] + (count - 1,) + counts[k:]) << k


@lru_cache(maxsize=None)
def won(counts):
    piles = 0
    for _, more in wins_by(counts):
        piles |= more
    return piles


for _ in range(int(input())):
    r, *counts = map(int, input().split())
    print(next((f"Yes {k}" for k, piles in wins_by(tuple(counts)) if piles >> r & 1), "No"))
