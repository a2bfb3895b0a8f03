# Split an even pile into the two odd parts that are nearest to its half.
for _ in range(int(input())):
    even = [pile for pile in map(int, input().split()) if pile % 2 == 0]
    if even:
        part = even[0] // 2 | 1
        print("Yes", part, even[0] - part)
    else:
        print("No")
