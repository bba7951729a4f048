def main() -> int:
    groups: dict[str, list[str]] = {}
    state = 1
    for _ in range(200_000):
        letters = []
        for _ in range(5):
            state = state * 16807 % 2147483647
            letters.append(chr(97 + state % 20))
        key = "".join(sorted(letters))
        if key not in groups:
            groups[key] = []
        groups[key].append("".join(letters))
    return len("/".join(sorted(" ".join(sorted(words)) for words in groups.values())))


print(main())
