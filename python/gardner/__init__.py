"""Sliding puzzles, time-travel paradoxes and Conway's Life.

>>> import gardner
>>> gardner.pattern("acorn").evolve(5206).population()
633

The functions are the built-ins of the language gardner, and a `Session` runs its scripts.
"""

import os as _os

from . import _builtins, _native
from ._builtins import *  # noqa: F403
from ._errors import Error, ScriptWarning
from ._native import Function, Session, set_limits
from ._native import __version__ as __version__
from ._values import Board, Figure, Pattern, Rule, Timeline

__all__ = [
    "Board",
    "Error",
    "Figure",
    "Function",
    "Pattern",
    "Rule",
    "ScriptWarning",
    "Session",
    "Timeline",
    "set_limits",
]
__all__ += _builtins.__all__

if hasattr(_os, "register_at_fork"):
    _os.register_at_fork(after_in_child=_native.after_fork)
