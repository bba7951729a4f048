"""The Jupyter kernel, and the module in Python's own kernel."""

import base64

import jupyter_kernel_test
import pytest
from jupyter_client.manager import start_new_kernel


class TestProtocol(jupyter_kernel_test.KernelTests):
    kernel_name = language_name = "gardner"
    file_extension = ".gdn"
    code_hello_world = 'print("hello, world")'
    code_stderr = 'eprint("oops")'
    code_generate_error = "1 // 0"
    code_execute_result = [{"code": "6 * 7", "result": "42"}, {"code": "solved(2)", "mime": "image/svg+xml"}]
    code_display_data = [{"code": "print(solved(2))", "mime": "image/svg+xml"}]
    code_inspect_sample = "solve"
    completion_samples = [{"text": "popul", "matches": ["population", "populations"]}]
    complete_code_samples = ["1 + 1", "help for"]
    incomplete_code_samples = ["fn f() {", "1 +"]

    # The kernel has no pager, history or way to clear a cell.
    test_pager = test_history = test_clear_output = None


class Notebook:
    def __init__(self, kernel_name):
        self.manager, self.client = start_new_kernel(kernel_name=kernel_name)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.client.stop_channels()
        self.manager.shutdown_kernel(now=True)

    def run(self, code, on_output=lambda: None, **options):
        """The cell's status, and the content of each output."""
        outputs = []

        def keep(message):
            if message["msg_type"] not in ("status", "execute_input"):
                outputs.append(message["content"])
                on_output()

        reply = self.client.execute_interactive(
            code, output_hook=keep, timeout=60, stop_on_error=False, **options
        )
        return reply["content"]["status"], outputs


@pytest.fixture(scope="module")
def notebook():
    with Notebook("gardner") as notebook:
        yield notebook


def test_variables_last_and_errors_point_into_earlier_cells(notebook):
    assert notebook.run("timeline trip { 100 T-50 10 A 20 T-10 }") == ("ok", [])
    status, [error] = notebook.run("travel(trip)")
    assert (status, error["ename"]) == ("error", "gardner::timeline::paradox")
    assert "T-50 10 A" in "\n".join(error["traceback"])


def test_outputs_keep_their_order(notebook):
    cell = 'print("a"); eprint("b"); print("c"); plot([1, 2]); table([{x: "<i>"}]); animate(solved(2).slide("L"))'
    _, [a, b, c, plot, table, animation] = notebook.run(cell)
    assert [a["text"], b["text"], c["text"]] == ["a\n", "b\n", "c\n"]
    assert plot["data"]["image/svg+xml"].startswith("<svg")
    assert "&lt;i&gt;" in table["data"]["text/html"]
    assert base64.b64decode(animation["data"]["image/gif"]).startswith(b"GIF89a")
    assert notebook.run(cell, silent=True) == ("ok", [])


def test_named_tests_report_in_their_cell(notebook):
    status, outputs = notebook.run('test "{n} is small" for n in [1, 20] { assert n < 10 }')
    text = "".join(output.get("text", "") for output in outputs)
    assert status == "error" and "ok       1 is small" in text and "FAILED   20 is small" in text
    assert notebook.run('test "fine" { assert true }')[0] == "ok"


def test_an_interruption_keeps_the_variables(notebook):
    interrupt = iter([notebook.manager.interrupt_kernel])
    cell = 'let kept = 7; print("started"); while true {}'
    status, [_, error] = notebook.run(cell, on_output=lambda: next(interrupt, lambda: None)())
    assert (status, error["ename"]) == ("error", "gardner::limit::interrupted")
    assert notebook.run("kept")[1][0]["data"] == {"text/plain": "7"}


def test_completion_and_help_know_earlier_cells(notebook):
    notebook.run("fn triple(number) { 3 * number }")
    found = notebook.client.complete('"😀" + tripl + 1', 11, reply=True, timeout=60)["content"]
    assert (found["matches"], found["cursor_start"], found["cursor_end"]) == (["triple"], 6, 11)
    about = notebook.client.inspect("triple(len([]) + ", reply=True, timeout=60)["content"]
    assert "triple(number)" in about["data"]["text/plain"]
    assert "shortest" in notebook.run("help solve")[1][0]["text"]


def test_the_module_shows_pictures_in_a_python_notebook():
    with Notebook("python3") as notebook:
        cell = 'import gardner; p = gardner.pattern("3o!"); p.animate(generations=2); p'
        _, [animation, picture] = notebook.run(cell)
    assert "image/gif" in animation["data"] and "image/svg+xml" in picture["data"]
