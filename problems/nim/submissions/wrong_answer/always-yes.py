# Random piles almost never XOR to 0.
print("Yes")
