# The list has room for 10,000 piles, not 100,000.
piles = [0] * 10_000
input()
for i, pile in enumerate(input().split()):
    piles[i] = int(pile)
x = 0
for pile in piles:
    x ^= pile
print("Yes" if x else "No")
