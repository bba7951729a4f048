def explore(n: int, seed: int) -> int:
    steps = [[-2 if (x * x + y * seed + x * y) % 7 == 3 else -1 for x in range(n)] for y in range(n)]
    steps[0][0] = 0
    queue, total = [(0, 0)], 0
    for x, y in queue:
        total += steps[y][x]
        for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1)):
            u, v = x + dx, y + dy
            if 0 <= u < n and 0 <= v < n and steps[v][u] == -1:
                steps[v][u] = steps[y][x] + 1
                queue.append((u, v))
    return total


print(sum(explore(300, seed) for seed in range(1, 9)))
