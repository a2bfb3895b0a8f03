# Of all the winning moves, makes the one that takes the most.
input()
piles = list(map(int, input().split()))
x = 0
for pile in piles:
    x ^= pile
take, number = max((pile - (pile ^ x), number) for number, pile in enumerate(piles, 1))
print(f"Yes {number} {take}" if take > 0 else "No")
