known = {1: 1}


def chain(n: int) -> int:
    if n not in known:
        known[n] = 1 + chain(n // 2 if n % 2 == 0 else 3 * n + 1)
    return known[n]


print(max(chain(n) for n in range(1, 600_000)))
