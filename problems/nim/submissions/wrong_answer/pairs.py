# Lost only if the non-empty piles pair up.
input()
piles = sorted(pile for pile in map(int, input().split()) if pile)
print("No" if piles[0::2] == piles[1::2] else "Yes")
