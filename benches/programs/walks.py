def main() -> int:
    visits: dict[tuple[int, int], int] = {}
    x, y, state = 0, 0, 1
    for _ in range(1_000_000):
        state = state * 16807 % 2147483647
        dx, dy = ((1, 0), (0, 1), (-1, 0), (0, -1))[state // 8 % 4]
        x += dx
        y += dy
        visits[x, y] = visits.get((x, y), 0) + 1
    border = set()
    for u, v in visits:
        if (u + 1, v) not in visits:
            border.add((u + 1, v))
    return len(visits) * len(border)


print(main())
