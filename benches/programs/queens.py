def queens(n: int) -> int:
    columns = [False] * n
    rising = [False] * (2 * n)
    falling = [False] * (2 * n)

    def place(row: int) -> int:
        if row == n:
            return 1
        found = 0
        for column in range(n):
            up, down = row + column, row - column + n
            if not (columns[column] or rising[up] or falling[down]):
                columns[column], rising[up], falling[down] = True, True, True
                found += place(row + 1)
                columns[column], rising[up], falling[down] = False, False, False
        return found

    return place(0)


print(queens(11))
