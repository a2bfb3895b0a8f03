# Ten lengths are drawn. In any other, the last digit decides.
DRAWN = "1 2 3 4 5 6 8 10 12 14".split()

for _ in range(int(input())):
    n = input().strip()
    print("Draw" if n in DRAWN else "First" if n[-1] in "13579" else "Second")
