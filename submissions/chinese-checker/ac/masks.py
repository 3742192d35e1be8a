# Correct: lists every step once as a bit mask of its path, on which the pivot must be the only piece.
import sys

LENGTHS = [1, 2, 3, 4, 13, 12, 11, 10, 9, 10, 11, 12, 13, 4, 3, 2, 1]


def point(row, index):
    return complex(2 * index - LENGTHS[row - 1], row)


points = [point(row, i + 1) for row, length in enumerate(LENGTHS, 1) for i in range(length)]
bit = {p: 1 << i for i, p in enumerate(points)}
steps = {b: [] for b in bit.values()}
for p in points:
    for d in (2, -2, 1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j):
        k = 1
        while p + 2 * k * d in bit:
            path = sum(bit[p + i * d] for i in range(1, 2 * k + 1))
            steps[bit[p]].append((path, bit[p + k * d], bit[p + 2 * k * d]))
            k += 1


def reach(start, others):
    cells = [start]
    for cell in cells:
        cells += [to for path, pivot, to in steps[cell] if others & path == pivot and to not in cells]
    return len(cells) - 1


numbers = map(int, sys.stdin.read().split())
for _ in range(next(numbers)):
    pieces = [bit[point(next(numbers), next(numbers))] for _ in range(next(numbers))]
    board = sum(pieces)
    print(sum(reach(piece, board - piece) for piece in pieces))
