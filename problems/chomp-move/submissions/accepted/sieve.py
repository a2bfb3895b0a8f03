# From each lost shape, marks every shape that can move to it. Shapes are tuples from the top row down.
from itertools import combinations_with_replacement as rising

cases = [tuple(map(int, input().split()[:0:-1])) for _ in range(int(input()))]
height = max(map(len, cases))
widest = max(case[-1] for case in cases)

moves = {}
# A shape comes after all the shapes that it can move to. The first is empty, and is not lost.
shapes = rising(range(widest + 1), height)
next(shapes)
for shape in shapes:
    if shape in moves:
        continue
    # A move leaves a run of equal rows, and was made in the lowest of them.
    for width in set(shape):
        top = shape.index(width)
        end = top + shape.count(width)
        above, below = shape[:top], shape[end:]
        move = f"Yes {height - end + 1} {width + 1}"
        for rows in rising(range(width, (below[0] if below else widest) + 1), end - top):
            if rows[-1] > width:
                moves[above + rows + below] = move

for case in cases:
    print(moves.get((0,) * (height - len(case)) + case, "No"))
