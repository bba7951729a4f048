"""Sessions, and the conversion of values."""

import gc
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import gardner as g
import pytest


@pytest.fixture
def session():
    return g.Session()


@pytest.mark.parametrize(
    ("value", "source"),
    [
        (None, "none"),
        ([True, 1, 1.5, "é😀"], '[true, 1, 1.5, "é😀"]'),
        ([2**63, -(3**20000)], "[2^63, -(3^20000)]"),
        ({"a": {1, 2}, (1, (2,)): range(3, 10**30)}, "{a: set([1, 2]), ([1, [2]]): 3..10^30}"),
        ({frozenset({1}), g.pattern("glider")}, 'set([set([1]), pattern("glider")])'),
        ([[0, "a"], [1, "a"]], 'product(0..2, ["a"])'),
    ],
    ids=range(6),
)
def test_values_convert_both_ways(session, value, source):
    session["x"] = value
    assert session.run(f"x == {source}") is True
    assert session.run(source) == session["x"] == value and type(session["x"]) is type(value)


def test_tuples_and_ranges_with_a_step_are_lists(session):
    session["x"] = (range(9, 0, -4), ())
    assert session["x"] == [[9, 5, 1], []]


def test_lists_that_come_back_share_nothing(session):
    rows = session.run("grid(2, 2, 0)")
    rows[0][0] = 1
    assert rows == [[1, 0], [0, 0]]


def test_what_cannot_be_converted_is_refused(session):
    loop = []
    loop.append(loop)
    for value in [loop, float("inf"), 1 << (1 << 25), range(0, 10**15, 2), {len}]:
        with pytest.raises(g.Error):
            session["x"] = value
    for value in [b"", iter([]), 1j, [object()]]:
        with pytest.raises(TypeError):
            session["x"] = value
    for source in ["set([{a: 1}])", "set([1, true])", "{(0): 1, (false): 2}"]:
        with pytest.raises(TypeError):
            session.run(source)
    with pytest.raises(g.Error, match="memory"):
        session.run("product(0..10^9, 0..10^9)")
    assert "x" not in session
    with pytest.raises(KeyError):
        session["x"]


def test_output_goes_to_pythons_streams(session, capsys):
    assert session.run('1; print("out"); eprint("err"); 2') == 2
    assert capsys.readouterr() == ("out\n", "err\n")
    with pytest.warns(g.ScriptWarning, match="lost.gdn"):
        session.run("fn add_one(xs) { xs.push(1) }", "lost.gdn")


def test_python_calls_a_scripts_function(session):
    session.run("let calls = 0\nfn scale(x, by = 2) { calls += 1; x * by }")
    scale = session["scale"]
    assert [scale(4), scale(4, by=3), session["calls"]] == [8, 12, 2]
    session["again"] = scale
    assert session.run("again == scale")
    other = g.Session()
    other["scale"] = scale
    assert other.run("scale(5)") == 10
    with pytest.raises(g.Error, match=r"x \* by"):
        scale(None)


def test_compiled_code_runs_again(session):
    session["rate"] = 3
    cost = session.compile("let hours = days * 8\nhours * rate", "days")
    session["rate"] = 5
    assert [cost(1), cost(days=2)] == [40, 80]


def test_a_script_calls_pythons_function(session):
    session["thread"], session["invert"] = threading.get_ident, lambda x: 1 / x
    assert session.run("[thread(), parallel_map([1, 2], invert)]") == [threading.get_ident(), [1, 0.5]]
    assert "ZeroDivisionError" in session.run("(try invert(0)).message")
    with pytest.raises(ZeroDivisionError):
        session.run("invert(0)")
    with pytest.raises(g.Error):
        session.run("try invert(0); 1 // 0")
    session["inside"] = lambda: session.run("1")
    with pytest.raises(RuntimeError):
        session.run("inside()")


def test_a_python_function_is_freed(session):
    def function():
        pass

    session["f"], alive = function, weakref.ref(function)
    del function
    session["f"] = None
    gc.collect()
    assert session["f"] is None and alive() is None


def test_threads_take_turns(session):
    session["count"] = 0
    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(session.run, ["count += 1; count"] * 100)) == list(range(1, 101))


def test_settings(tmp_path):
    (tmp_path / "note.txt").write_text("hello")
    session = g.Session(input="typed", args=["word"], folder=tmp_path)
    assert session.run('[input(), args(), read("note.txt")]') == ["typed", ["word"], "hello"]
    assert g.Session(allow_run=True).run('run(["gardner", "-e", "1"]).output') == "1\n"
    for settings, source in [
        ({}, 'run(["gardner", "-e", "1"])'),
        ({"folder": tmp_path, "sandbox": True}, 'read("note.txt")'),
        ({"allow_run": True, "sandbox": True}, 'run(["gardner", "-e", "1"])'),
    ]:
        with pytest.raises(g.Error, match="sandbox"):
            g.Session(**settings).run(source)
    with pytest.raises(g.Error, match="timeout"):
        g.Session(timeout=0.05).run("while true {}")
