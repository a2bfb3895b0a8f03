# Of the sums of the last Zeckendorf terms, take the largest that is allowed and wins.
fibonacci = [2, 1]
while fibonacci[0] < 10_000:
    fibonacci.insert(0, fibonacci[0] + fibonacci[1])


def largest_win(n, limit):
    if n <= limit:
        return n
    for term in fibonacci:
        if term <= n:
            n -= term
            if n <= limit and 2 * n < term:
                return n


n = int(input())
limit = n - 1
mine = n not in fibonacci
print("First" if mine else "Second", flush=True)
while n:
    if mine:
        take = largest_win(n, limit)
        print(take, flush=True)
    else:
        take = int(input())
    n, limit, mine = n - take, 2 * take, not mine
