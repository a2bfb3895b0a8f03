# OR instead of XOR.
input()
bits = 0
for pile in input().split():
    bits |= int(pile)
print("Yes" if bits else "No")
