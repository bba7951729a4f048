from collections.abc import Callable


def generator(state: int) -> Callable[[], int]:
    def step() -> int:
        nonlocal state
        state = (state * 1103515245 + 12345) % 2147483648
        return state

    return step


def compose(f: Callable[[int], int], g: Callable[[int], int]) -> Callable[[int], int]:
    return lambda x: g(f(x))


def scaling(factor: int) -> Callable[[int], int]:
    return compose(lambda x: x % 1000, lambda x: x * factor)


def main() -> None:
    step, total = generator(1), 0
    for turn in range(1000):
        scale = scaling(turn)
        total += sum(map(scale, filter(lambda x: x % 3 != 0, [step() for _ in range(1000)])))
    print(total)


main()
