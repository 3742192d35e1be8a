# Correct: a memoised search on one integer. A cell takes 4 bits and a column 32, so shifts find all runs at once.
import sys
from functools import lru_cache

COLUMN = 0xFFFFFFF
LOW_BITS = int("01111111" * 5, 16)


def filled(board):
    board |= board >> 1
    return (board | board >> 2) & LOW_BITS


def remove(board, cells):
    while cells:
        bit = cells.bit_length() - 1
        cells ^= 1 << bit
        from_here_up = (COLUMN >> bit % 32) << bit
        board = board & ~from_here_up | board >> 4 & from_here_up
    return board


def cascade(board):
    while True:
        blocks = filled(board)
        up = blocks & ~filled(board ^ board >> 4 | board ^ board >> 8)
        across = blocks & ~filled(board ^ board >> 32 | board ^ board >> 64)
        if not up | across:
            return board
        board = remove(board, up | up << 4 | up << 8 | across | across << 32 | across << 64)


def moves(board):
    columns = [board >> 32 * x & COLUMN for x in range(5)]
    heights = [(column.bit_length() + 3) // 4 for column in columns]
    for x in range(5):
        for y in range(heights[x]):
            bit, colour = 32 * x + 4 * y, columns[x] >> 4 * y & 15
            for to in (x + 1, x - 1):
                if 0 <= to < 5 and y >= heights[to]:
                    yield x, y, to - x, remove(board, 1 << bit) | colour << 32 * to + 4 * heights[to]
                elif x < to < 5:
                    change = colour ^ columns[to] >> 4 * y & 15
                    yield x, y, 1, board ^ change << bit ^ change << bit + 32


@lru_cache(maxsize=None)
def solve(board, left):
    digits = f"{board:x}"
    if any(digits.count(colour) < 3 for colour in set(digits) - {"0"}):
        return None
    for x, y, g, dragged in moves(board):
        after = cascade(dragged)
        rest = solve(after, left - 1) if left > 1 else None if after else ""
        if rest is not None:
            return f"{x} {y} {g}\n{rest}"
    return None


n, *numbers = map(int, sys.stdin.read().split())
start, place = 0, 0
for number in numbers:
    start |= number << place
    place = place + 4 if number else (place // 32 + 1) * 32
print(solve(start, n) or "-1\n", end="")
