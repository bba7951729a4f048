"""Patterns from NumPy's arrays. NumPy is imported only by those who have made one."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import Any

Call = Callable[[tuple[Any, ...], dict[str, Any]], Any]

# How RLE spells the states from 0 to 255.
STATES = [".", *(prefix + letter for prefix in ["", *"pqrstuvwxy"] for letter in "ABCDEFGHIJKLMNOPQRSTUVWX")]
del STATES[256:]


def rle(array: Any) -> str:
    """An array of states as RLE without run counts. Several states get the rule that a list of cells would."""
    import numpy as np

    if array.ndim != 2 or array.dtype.kind not in "biuf":
        raise TypeError(f"a pattern's array has numbers in 2 dimensions, not {array.dtype} in {array.ndim}")
    with np.errstate(invalid="ignore"):
        states = np.asarray(array, np.uint8)
    if not np.array_equal(states, array):
        raise TypeError(
            "a pattern's array holds states, which are whole numbers from 0 to 255; "
            "for an array of [x, y] pairs, write `pattern(array.tolist())`"
        )
    height, width = states.shape
    count = int(states.max(initial=1)) + 1
    letters, rule = (["b", "o"], "") if count == 2 else (STATES, f", rule = 23/3/{count}")
    rows = np.column_stack([np.array(letters, "S")[states], np.full(height, b"$")])
    cells = rows.tobytes().replace(b"\0", b"").decode()
    return f"x = {width}, y = {height}{rule}\n{cells[:-1]}!"


def reading_arrays(call: Call) -> Call:
    """Lets `pattern` read an array as states. Any other function sees it as a list."""

    def read(value: Any) -> Any:
        numpy = sys.modules.get("numpy")
        return rle(value) if numpy and isinstance(value, numpy.ndarray) else value

    return lambda arguments, named: call(tuple(map(read, arguments)), {k: read(v) for k, v in named.items()})
