"""The Jupyter kernel, which Jupyter starts as `python -m gardner.kernel`."""

from __future__ import annotations

import sys
from typing import Any, TextIO

try:
    from ipykernel.kernelapp import IPKernelApp
    from ipykernel.kernelbase import Kernel
except ModuleNotFoundError as missing:
    raise ImportError("gardner's kernel needs ipykernel: pip install 'gardner[jupyter]'") from missing

from . import _native, _screen
from ._errors import Error, ScriptWarning

Reply = dict[str, Any]

GREEN, RED, PLAIN = "\x1b[32m", "\x1b[31m", "\x1b[0m"


class Cell(_screen.Screen):
    """The output of one cell."""

    def __init__(self, kernel: GardnerKernel, silent: bool) -> None:
        self.kernel = kernel
        self.silent = silent
        self.is_echo = False
        self.failed_tests = 0
        self.stream: TextIO = sys.stdout

    def write(self, stream: TextIO, text: str) -> None:
        # ipykernel's streams each send their text in batches, which must not overtake each other.
        if stream is not self.stream:
            self.stream.flush()
            self.stream = stream
        if not self.silent:
            stream.write(text)

    def send(self, kind: str, content: Reply) -> None:
        self.stream.flush()
        if not self.silent:
            self.kernel.send_response(self.kernel.iopub_socket, kind, content)

    def print(self, text: str) -> None:
        if self.is_echo:
            self.display({"text/plain": text.removesuffix("\n")})
        else:
            self.write(sys.stdout, text)

    def eprint(self, text: str) -> None:
        self.write(sys.stderr, text)

    def warn(self, warning: ScriptWarning) -> None:
        self.eprint(warning._coloured)

    def shows_pictures(self) -> bool:
        return True

    def display(self, bundle: _screen.Bundle) -> None:
        content = {"data": bundle, "metadata": {}}
        if self.is_echo:
            self.send("execute_result", {**content, "execution_count": self.kernel.execution_count})
        else:
            self.send("display_data", content)
        self.is_echo = False

    def echo_follows(self) -> None:
        self.is_echo = True

    def test_ended(self, passed: bool, summary: str, error: Error | None) -> None:
        self.failed_tests += not passed
        self.print(f"{GREEN if passed else RED}{summary}{PLAIN}\n{error._coloured if error else ''}")

    def fail(self, code: str, message: str, text: str) -> Reply:
        error = {"ename": code, "evalue": message, "traceback": text.splitlines()}
        self.send("error", error)
        return {"status": "error", **error}


class GardnerKernel(Kernel):
    implementation = "gardner"
    implementation_version = _native.__version__
    banner = f"gardner {_native.__version__}. Type `help` to start."

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.console = _native.Console()
        self.language_info = {
            "name": "gardner",
            "version": _native.__version__,
            "mimetype": "text/x-gardner",
            "file_extension": ".gdn",
            # Its comments, strings and numbers are the same.
            "codemirror_mode": "python",
        }

    async def do_execute(self, code: str, silent: bool, *others: Any, **named: Any) -> Reply:
        cell = _screen.current = Cell(self, silent)
        streams: list[Any] = [sys.stdout, sys.stderr]
        for stream in streams:
            stream.set_parent(self.get_parent())
        return {**self.run_cell(cell, code), "execution_count": self.execution_count}

    def run_cell(self, cell: Cell, code: str) -> Reply:
        try:
            status = self.console.enter(code)
        except (Error, KeyboardInterrupt) as raised:
            error = raised.__cause__ or raised
            if isinstance(error, Error):
                return cell.fail(error.code, error.message, error._coloured)
            return cell.fail("gardner::limit::interrupted", "interrupted", "interrupted")
        if cell.failed_tests:
            message = f"{cell.failed_tests} of this cell's tests failed"
            return cell.fail("failed tests", message, message)
        if status:
            message = f"the cell exited with status {status}"
            return cell.fail("gardner::value::exit", message, message)
        return {"status": "ok", "payload": [], "user_expressions": {}}

    async def do_complete(self, code: str, cursor_pos: int) -> Reply:
        start, items = self.console.complete(code[:cursor_pos], code[cursor_pos:])
        span = {"start": start, "end": cursor_pos}
        kinds = [{"text": text, "type": kind, "signature": detail, **span} for text, kind, detail in items]
        return {
            "status": "ok",
            "matches": [text for text, _, _ in items],
            "cursor_start": start,
            "cursor_end": cursor_pos,
            "metadata": {"_jupyter_types_experimental": kinds},
        }

    async def do_inspect(self, code: str, cursor_pos: int, *others: Any, **named: Any) -> Reply:
        # Inside the brackets of a call, Jupyter's users expect help on the function.
        cursors = [cursor_pos, *open_brackets(code[:cursor_pos])]
        found = next(filter(None, (self.console.describe(code[:at], code[at:]) for at in cursors)), ())
        data = dict(zip(["text/plain", "text/markdown"], found))
        return {"status": "ok", "found": bool(data), "data": data, "metadata": {}}

    async def do_is_complete(self, code: str) -> Reply:
        return (
            {"status": "incomplete", "indent": ""} if _native.is_unfinished(code) else {"status": "complete"}
        )


def open_brackets(text: str) -> list[int]:
    """Where each `(` that is still open stands, innermost first."""
    found: list[int] = []
    for at, character in enumerate(text):
        if character == "(":
            found.append(at)
        elif character == ")" and found:
            found.pop()
    return found[::-1]


if __name__ == "__main__":
    IPKernelApp.launch_instance(kernel_class=GardnerKernel)
