# The rule for the game in which the last stone loses.
input()
piles = list(map(int, input().split()))
x = 0
for pile in piles:
    x ^= pile
print("Yes" if (x == 0) == (max(piles) <= 1) else "No")
