"""Writes `_builtins.pyi` from the built-ins' declarations: `python -m gardner._stubs`."""

from __future__ import annotations

import re
import sys
import textwrap

from ._declarations import CLASSES, DECLARATIONS, Declaration, Parameter, default, methods_of, signature

HEADER = """\
# Made from the declarations in src/stdlib by `UPDATE_DOCS=1 .ci/python`.
# fmt: off

from collections.abc import Callable
from os import PathLike
from typing import Any

from ._values import Board, Figure, Pattern, Rule, Timeline
"""

# By the name that `type` gives in a script.
PARAMETER_TYPES = {
    **{name.lower(): name for name in CLASSES},
    **{name: name for name in ["bool", "int", "float", "range"]},
    "list": "list[Any] | tuple[Any, ...]",
    "map": "dict[Any, Any]",
    "rule": "Rule | str",
    "set": "set[Any] | frozenset[Any]",
    "string": "str",
}

# By the name in Rust.
RETURN_TYPES = {
    **{name + suffix: name for name in CLASSES for suffix in ["", "Value"]},
    **dict.fromkeys(["IBig", "UBig", "i64", "u8", "u32", "u64", "usize"], "int"),
    **dict.fromkeys(["String", "Text", "&str", "&'staticstr"], "str"),
    **dict.fromkeys(["", "()"], "None"),
    "bool": "bool",
    "f64": "float",
    "List": "list[Any]",
    "Map": "dict[Any, Any]",
}
GENERIC_TYPES = {"Result": "{}", "Option": "{} | None", "Vec": "list[{}]"}


def return_type(rust: str) -> str:
    generic = re.fullmatch(r"(Result|Option|Vec)<(.*?)(,\w+)?>", rust)
    if generic:
        return GENERIC_TYPES[generic[1]].format(return_type(generic[2]))
    return RETURN_TYPES.get(rust, "Any")


def annotated(parameter: Parameter) -> str:
    types = [PARAMETER_TYPES[name] for name in parameter.types]
    if not types and parameter.name == "f":
        types.append("Callable[[Any], Any]")
    if types and parameter.name == "path":
        types.append("PathLike[str]")
    if types and not parameter.is_required and parameter.default is None:
        types.append("None")
    written = f"{parameter.name}: {' | '.join(types) or 'Any'}"
    return written if parameter.is_required else f"{written} = {default(parameter)}"


def definition(builtin: Declaration, is_method: bool) -> str:
    parameters = signature(builtin, annotated)
    if is_method:
        parameters[0] = "self"
    returns = return_type(builtin.returns.replace(" ", ""))
    if builtin.name.title() in CLASSES:
        returns = builtin.name.title()
    head = f"def {builtin.name}({', '.join(parameters)}) -> {returns}:\n"
    if len(head) > 100:
        head = "".join(
            [f"def {builtin.name}(\n", *(f"    {it},\n" for it in parameters), f") -> {returns}:\n"]
        )
    doc = builtin.doc.split("\n\n")[0] if is_method else builtin.doc
    doc = doc.replace("\\", "\\\\").replace('"""', '\\"""')
    return head + textwrap.indent(f'"""{doc}\n"""\n' if "\n" in doc else f'"""{doc}"""\n', "    ")


def stubs() -> str:
    names = textwrap.fill(", ".join(sorted(f'"{builtin.name}"' for builtin in DECLARATIONS)), 100)
    parts = [HEADER, f"__all__ = [\n{textwrap.indent(names, '    ')},\n]\n"]
    parts += [definition(builtin, is_method=False) for builtin in DECLARATIONS]
    for name in CLASSES:
        methods = "".join(definition(builtin, is_method=True) for builtin in methods_of(name))
        parts.append(f"class {name}Methods:\n{textwrap.indent(methods, '    ')}")
    return "\n".join(parts)


if __name__ == "__main__":
    sys.stdout.buffer.write(stubs().encode())
