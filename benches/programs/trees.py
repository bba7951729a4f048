from __future__ import annotations

from dataclasses import dataclass


@dataclass(slots=True)
class Tree:
    left: Tree | None
    right: Tree | None


def grow(depth: int) -> Tree:
    if depth == 0:
        return Tree(None, None)
    return Tree(grow(depth - 1), grow(depth - 1))


def size(tree: Tree) -> int:
    if tree.left is None or tree.right is None:
        return 1
    return 1 + size(tree.left) + size(tree.right)


print(sum(size(grow(15)) for _ in range(20)))
