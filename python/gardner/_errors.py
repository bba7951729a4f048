"""gardner's diagnostics, as exceptions."""

from __future__ import annotations

from typing import TypedDict


class Label(TypedDict):
    """A place that a diagnostic points at, as `try` gives it in a script."""

    file: str
    line: int
    column: int
    text: str
    label: str


class Diagnostic(Exception):
    """Its text is the whole diagnostic, as the command draws it."""

    def __init__(
        self, code: str, message: str, labels: list[Label], help: str | None, texts: tuple[str, str]
    ) -> None:
        # Pickling calls the class again with these.
        super().__init__(code, message, labels, help, texts)
        self.code = code
        self.message = message
        self.labels = labels
        self.help = help
        self._plain, self._coloured = texts

    def __str__(self) -> str:
        return self._plain.rstrip()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.code}: {self.message}>"


class Error(Diagnostic):
    """An error of a built-in or a script, with its `code`, `message`, `labels` and `help`."""

    __module__ = "gardner"


class ScriptWarning(Diagnostic, UserWarning):
    """A warning about a script or a file, with the same attributes as an `Error`."""

    __module__ = "gardner"
