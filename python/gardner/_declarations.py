"""Makes Python functions and methods from the built-ins' declarations in Rust."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from . import _arrays, _native

CLASSES = ("Board", "Timeline", "Pattern", "Rule", "Figure")

# A word of each topic that the module has, and the classes that the topic is about.
TOPICS = {
    "Puzzles": ("Board",),
    "Timelines": ("Timeline",),
    "Life": ("Pattern",),
    "Pictures": ("Board", "Timeline", "Pattern", "Figure"),
}

# The built-ins of other topics that the module has, and the classes that they are methods of.
OTHERS = {
    "explain": ("Board", "Timeline", "Pattern"),
    "load": (),
    "notation": ("Board", "Timeline", "Pattern", "Rule"),
    "replace": ("Pattern",),
    "seed": (),
    "shrink": ("Board", "Timeline", "Pattern"),
    "xor": ("Pattern",),
}


class Parameter(NamedTuple):
    name: str
    types: list[str]  # Empty if the built-in checks the type itself
    default: str | None  # As source, if there is one to show
    is_required: bool
    is_named: bool  # Whether it goes by name only


class Declaration(NamedTuple):
    name: str
    topic: str  # Its heading in the reference
    doc: str
    parameters: list[Parameter]
    returns: str  # As Rust source


def declaration(parameters: list[dict[str, Any]], **fields: str) -> Declaration:
    return Declaration(parameters=[Parameter(**it) for it in parameters], **fields)


def classes_of(builtin: Declaration) -> tuple[str, ...] | None:
    """The classes that a built-in is a method of, or None if the module does not have it."""
    if builtin.name in OTHERS:
        return OTHERS[builtin.name]
    about = next((classes for word, classes in TOPICS.items() if word in builtin.topic), None)
    if about is None:
        return None
    first = builtin.parameters[0]
    # A parameter that takes several kinds of value declares no type. `x` and `p` are the topic's own values.
    if not first.types and first.name in ("x", "p"):
        return about
    return tuple(name for name in CLASSES if name.lower() in first.types)


BUILTINS = [declaration(**fields) for fields in _native.declarations()]
DECLARATIONS = [builtin for builtin in BUILTINS if classes_of(builtin) is not None]


def default(parameter: Parameter) -> str:
    """The default of a parameter that may be left out, as Python source."""
    return {None: "None", "true": "True", "false": "False"}.get(parameter.default, str(parameter.default))


def signature(builtin: Declaration, write: Callable[[Parameter], str]) -> list[str]:
    """The parameters, with a `*` before those that go by name only."""
    parts = [write(parameter) for parameter in builtin.parameters if not parameter.is_named]
    named = [write(parameter) for parameter in builtin.parameters if parameter.is_named]
    return [*parts, "*", *named] if named else parts


def make_function(builtin: Declaration) -> Callable[..., Any]:
    native = partial(_native.call_builtin, builtin.name)
    call = _arrays.reading_arrays(native) if builtin.name == "pattern" else native

    def function(*arguments: Any, **named: Any) -> Any:
        return call(arguments, named)

    parameters = signature(builtin, lambda it: it.name if it.is_required else f"{it.name}={default(it)}")
    function.__dict__["__text_signature__"] = f"({', '.join(parameters)})"
    function.__name__ = function.__qualname__ = builtin.name
    function.__module__ = "gardner"
    function.__doc__ = builtin.doc
    return function


FUNCTIONS = {builtin.name: make_function(builtin) for builtin in DECLARATIONS}


def methods_of(name: str) -> list[Declaration]:
    return [builtin for builtin in DECLARATIONS if name in (classes_of(builtin) or ())]


def methods(name: str) -> type:
    """A base class with the methods of the class of this name."""
    functions = {builtin.name: FUNCTIONS[builtin.name] for builtin in methods_of(name)}
    return type(f"{name}Methods", (), {"__slots__": (), **functions})
