"""The classes of gardner's own values. Their methods are the built-ins, and their operators the language's."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from . import _builtins, _native
from ._native import Object, evaluate

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# The function that makes a value again from its pickle, and the arguments for it.
Reduced = tuple[Callable[..., Any], tuple[Any, ...]]


class Value(Object):
    """A value never changes, so any thread may use it."""

    __slots__ = ()

    def __str__(self) -> str:
        return evaluate("str(a)", self)

    def __copy__(self) -> Value:
        return self

    def __deepcopy__(self, memo: object) -> Value:
        return self


class Board(Value, _builtins.BoardMethods):
    """A sliding puzzle, as `board` makes it."""

    __slots__ = ()
    __module__ = "gardner"

    def __lt__(self, other: Board) -> bool:
        return evaluate("a < b", self, other) if isinstance(other, Board) else NotImplemented

    def __le__(self, other: Board) -> bool:
        return evaluate("a <= b", self, other) if isinstance(other, Board) else NotImplemented

    def __reduce__(self) -> Reduced:
        tiles, width = self.tiles(), self.width()
        return _builtins.board, ([tiles[start : start + width] for start in range(0, len(tiles), width)],)


class Timeline(Value, _builtins.TimelineMethods):
    """A time traveller's events, as `timeline` makes them. Each item or slice is a timeline too."""

    __slots__ = ()
    __module__ = "gardner"

    def __add__(self, other: Timeline) -> Timeline:
        return evaluate("a + b", self, other) if isinstance(other, Timeline) else NotImplemented

    def __len__(self) -> int:
        return evaluate("len(a)", self)

    def __iter__(self) -> Iterator[Timeline]:
        return iter(evaluate("list(a)", self))

    def __contains__(self, part: Timeline) -> bool:
        return evaluate("b in a", self, part)

    def __getitem__(self, index: int | slice) -> Timeline:
        chosen = range(len(self))[index] if isinstance(index, slice) else operator.index(index)
        if isinstance(chosen, range) and chosen.step != 1:
            return evaluate("timeline(b.map(i => a[i]))", self, chosen)
        if isinstance(chosen, int) and not -len(self) <= chosen < len(self):
            raise IndexError("timeline index out of range")
        return evaluate("a[b]", self, chosen)

    def __reduce__(self) -> Reduced:
        return _builtins.timeline, (self._file(),)


class Pattern(Value, _builtins.PatternMethods):
    """Cells, with their rule and generation, as `pattern` makes them."""

    __slots__ = ()
    __module__ = "gardner"

    def __add__(self, other: Pattern) -> Pattern:
        return evaluate("a + b", self, other) if isinstance(other, Pattern) else NotImplemented

    def __or__(self, other: Pattern) -> Pattern:
        return evaluate("a | b", self, other) if isinstance(other, Pattern) else NotImplemented

    def __and__(self, other: Pattern) -> Pattern:
        return evaluate("a & b", self, other) if isinstance(other, Pattern) else NotImplemented

    def __sub__(self, other: Pattern) -> Pattern:
        return evaluate("a - b", self, other) if isinstance(other, Pattern) else NotImplemented

    def __contains__(self, part: Pattern) -> bool:
        return evaluate("b in a", self, part)

    def to_numpy(self) -> NDArray[np.uint8]:
        """The states of the cells within the bounds, indexed `[y, x]`."""
        import numpy as np

        bounds = self.bounds() or {"height": 0, "width": 0}
        return np.frombuffer(self._states(), np.uint8).reshape(bounds["height"], bounds["width"])

    def __reduce__(self) -> Reduced:
        return restore_pattern, (self._file() or self.notation(), self.rule())


class Rule(Value, _builtins.RuleMethods):
    """The rule of a cellular automaton, with its grid, as `rule` makes it."""

    __slots__ = ()
    __module__ = "gardner"

    def __reduce__(self) -> Reduced:
        return restore_rule, (self.notation(), self._file())


class Figure(Value, _builtins.FigureMethods):
    """What `table`, `plot` and `draw` give."""

    __slots__ = ()
    __module__ = "gardner"


# The native module looks here for the class of each kind of value.
CLASSES = {kind.__name__.lower(): kind for kind in (Board, Timeline, Pattern, Rule, Figure)}


# Stored pickles name these two functions, so they must stay here.
def restore_pattern(text: str, rule: Rule) -> Pattern:
    return _builtins.pattern(text, rule=rule)


def restore_rule(spelling: str, file: str | None) -> Rule:
    return _native.restore_rule(spelling, file)
