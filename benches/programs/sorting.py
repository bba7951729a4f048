def sift(xs: list[int], root: int, end: int) -> None:
    while 2 * root + 1 < end:
        child = 2 * root + 1
        if child + 1 < end and xs[child] < xs[child + 1]:
            child += 1
        if xs[root] >= xs[child]:
            break
        xs[root], xs[child] = xs[child], xs[root]
        root = child


def main(n: int) -> None:
    xs = [i * 7919 % 1_000_003 for i in range(n)]
    for i in reversed(range(n // 2)):
        sift(xs, i, n)
    for end in reversed(range(1, n)):
        xs[0], xs[end] = xs[end], xs[0]
        sift(xs, 0, end)
    print(xs[n // 2])


main(250_000)
