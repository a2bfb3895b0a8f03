# Set terms aside from the top until the rest is less than half of the last one, and take that rest.
from bisect import bisect_right

fibonacci = [1, 2]
while fibonacci[-1] < 10**18:
    fibonacci.append(fibonacci[-1] + fibonacci[-2])

for _ in range(int(input())):
    rest = int(input())
    term = 0
    while 2 * rest >= term:
        term = fibonacci[bisect_right(fibonacci, rest) - 1]
        rest -= term
    print(f"Yes {rest}" if rest else "No")
