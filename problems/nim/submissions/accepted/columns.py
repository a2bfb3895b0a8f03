# Write the piles in binary: the position is lost when every column holds an even number of ones.
input()
piles = list(map(int, input().split()))
odd = any(sum(pile >> bit & 1 for pile in piles) % 2 for bit in range(30))
print("Yes" if odd else "No")
