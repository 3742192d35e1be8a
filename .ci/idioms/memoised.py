from functools import lru_cache


@lru_cache(maxsize=None)
def depth(n):
    return n and depth(n - 1) + 1


def size(n):
    return 1 + sum(size(child) for child in range(n)[-1:])


assert depth(100_000) == 100_000 and size(50_000) == 50_001
print(sum(map(int, input().split())))
