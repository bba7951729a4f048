def main() -> None:
    counts: dict[str, int] = {}
    state = 7
    for _ in range(40_000):
        parts = []
        for _ in range(12):
            state = state * 16807 % 2147483647
            parts.append(f"w{state % 300}")
        words = " ".join(parts).upper().split(" ")
        for i in range(1, len(words)):
            pair = words[i - 1] + " " + words[i]
            counts[pair] = counts.get(pair, 0) + 1
    print(len(counts) * max(counts.values()))


main()
