"""The built-in functions and methods. `_builtins.pyi` lists them."""

from ._declarations import CLASSES, FUNCTIONS, methods

__all__ = sorted(FUNCTIONS)
globals().update(FUNCTIONS)
globals().update({f"{name}Methods": methods(name) for name in CLASSES})
