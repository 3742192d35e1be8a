import threading
from functools import cache


@cache
def depth(n):
    return n and depth(n - 1) + 1


threading.stack_size(128 << 20)
threading.Thread(target=lambda: print(depth(100_000) - 99_997)).start()
