def letters(length: int, state: int) -> str:
    text = ""
    for _ in range(length):
        state = state * 16807 % 2147483647
        text += "ACGT"[state % 4]
    return text


def edit_distance(a: str, b: str) -> int:
    above = list(range(len(b) + 1))
    for i in range(len(a)):
        row = [i + 1]
        for j in range(len(b)):
            cost = 0 if a[i] == b[j] else 1
            row.append(min(above[j] + cost, above[j + 1] + 1, row[j] + 1))
        above = row
    return above[-1]


print(edit_distance(letters(1800, 1), letters(1800, 2)))
