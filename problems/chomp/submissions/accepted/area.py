# Python's integers do not overflow, so the area is exact.
for _ in range(int(input())):
    rows, columns = map(int, input().split())
    print("No" if rows * columns == 1 else "Yes")
