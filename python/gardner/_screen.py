"""Where the output of built-ins and scripts goes. The native module calls the methods of `current`."""

from __future__ import annotations

import sys
import warnings
from binascii import b2a_base64

from ._errors import Error, ScriptWarning

# The forms of one output, by MIME type.
Bundle = dict[str, str]


class Screen:
    """Python's standard streams and warnings, and the notebook if Python is running in one."""

    def print(self, text: str) -> None:
        print(text, end="")

    def eprint(self, text: str) -> None:
        print(text, end="", file=sys.stderr)

    def warn(self, warning: ScriptWarning) -> None:
        warnings.warn(warning, stacklevel=2)

    def shows_pictures(self) -> bool:
        ipython = sys.modules.get("IPython")
        return ipython is not None and hasattr(ipython.get_ipython(), "kernel")

    def picture(self, kind: str, content: bytes, text: str) -> None:
        encoded = b2a_base64(content, newline=False) if kind == "image/gif" else content
        self.display({kind: encoded.decode(), "text/plain": text.rstrip("\n")})

    def display(self, bundle: Bundle) -> None:
        sys.modules["IPython"].display.display(bundle, raw=True)

    def echo_follows(self) -> None:
        """The next output is a value at the top level of a cell. Only the kernel has cells."""

    def test_ended(self, passed: bool, summary: str, error: Error | None) -> None:
        """Only the kernel runs named tests."""


current = Screen()
