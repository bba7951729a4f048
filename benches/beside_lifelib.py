"""Times the Python module beside python-lifelib, on one thread. Arguments choose rows by a part of their name."""

from __future__ import annotations

import contextlib
import itertools
import multiprocessing
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

import gardner
import lifelib

PATTERNS = Path(os.environ.get("GOLLY_DIR", "/usr/share/golly")) / "Patterns"
RUNS = 3

# Files of Golly's collection, and the base-2 logarithm of their generations.
EVOLUTIONS = {
    "Life/Breeders/breeder.lif": 30,
    "Life/Breeders/c4-diag-switch-engines.rle": 20,
    "Life/Guns/golly-ticker.rle": 30,
    "Life/Methuselahs/lidka-predecessor.rle": 20,
    "Life/Puffers/puffer-train.rle": 20,
    "Life/Rakes/c5-adjustable-rake.rle": 20,
    "Life/Signal-Circuitry/Turing-Machine-3-state.rle": 30,
    "HashLife/jagged.mc": 20,
    "HashLife/metapixel-galaxy.mc.gz": 30,
    "HashLife/unlimited-novelty.mc": 16,
}

# gardner's job and lifelib's, ready to run. They give the same number.
Jobs = tuple[Callable[[], int], Callable[[], int]]


def evolution(file: str, tree: Any) -> Jobs:
    ours, generations = gardner.load(PATTERNS / file), 2 ** EVOLUTIONS[file]
    with tempfile.TemporaryDirectory() as folder:
        # lifelib reads fewer formats.
        ours.save(f"{folder}/start.mc")
        theirs = tree.load(f"{folder}/start.mc")
    return lambda: ours.evolve(generations).population(), lambda: theirs.advance(generations).population


def count_collisions(glider: Any, others: list[Any], evolve: Any, canonical: Any) -> int:
    """The ways in which two gliders can meet, as `examples/life/collisions.gdn` finds them."""
    found = set()
    for other, phase, x, y in itertools.product(others, range(4), range(10, 18), range(-10, 27)):
        a, b = glider, evolve(other, phase).shift(x, y)
        for _ in range(60):
            both, a, b = a + b, evolve(a, 1), evolve(b, 1)
            if evolve(both, 1) != a + b:
                found.add(canonical(both))
                break
    return len(found)


def collisions(tree: Any) -> Jobs:
    ours, theirs = gardner.pattern("bo$2bo$3o!"), tree.pattern("bo$2bo$3o!")
    our_others, their_others = [ours.flip_x(), ours.rotate(2)], [theirs("flip_x"), theirs("rot180")]
    return (
        partial(count_collisions, ours, our_others, gardner.evolve, gardner.canonical),
        partial(count_collisions, theirs, their_others, type(theirs).advance, type(theirs).octodigest),
    )


@cache
def compiled_lifelib() -> Any:
    with contextlib.redirect_stdout(sys.stderr):
        return lifelib.load_rules("b3s23")


def measure(prepare: Callable[[Any], Jobs]) -> list[float]:
    """The CPU time of each side."""
    gardner.set_limits(threads=1)
    tree = compiled_lifelib().lifetree(n_layers=1, memory=4000)
    times, answers = [], []
    for job in prepare(tree):
        start = time.process_time()
        answers.append(job())
        times.append(time.process_time() - start)
    if answers[0] != answers[1]:
        raise ValueError(f"gardner says {answers[0]}, and lifelib {answers[1]}")
    return times


def race(name: str, prepare: Callable[[Any], Jobs]) -> float:
    # Both remember results, so each run has a new process.
    with multiprocessing.Pool(1, maxtasksperchild=1) as pool:
        ours, theirs = map(statistics.median, zip(*pool.map(measure, [prepare] * RUNS, chunksize=1)))
    print(f"| {name} | {theirs * 1000:.0f} ms | {ours * 1000:.0f} ms | {theirs / ours:.1f}× |", flush=True)
    return float(theirs / ours)


def main() -> None:
    def is_chosen(name: str) -> bool:
        return any(part in name for part in sys.argv[1:] or [""])

    compiled_lifelib()
    print("| Job | lifelib | gardner | Ratio |\n|---|--:|--:|--:|")
    ratios = [
        race(f"`{Path(file).name}`, 2^{power} generations", partial(evolution, file))
        for file, power in EVOLUTIONS.items()
        if is_chosen(file)
    ]
    if is_chosen("collisions"):
        race("the 71 collisions of two gliders", collisions)
    if ratios:
        print(
            f"\nEvolutions: geometric mean {statistics.geometric_mean(ratios):.1f}×, worst {min(ratios):.1f}×"
        )


if __name__ == "__main__":
    main()
