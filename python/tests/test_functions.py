"""The built-ins as functions and methods."""

import inspect
import pickle
import random
from pathlib import Path

import gardner as g
import pytest
from gardner import _stubs
from gardner._declarations import FUNCTIONS

GLIDER = g.pattern("glider")
TRIP = g.timeline("100 T-50 10 A 20 T-10")


def test_the_three_problems():
    assert g.pattern("gosper gun").evolve(10**30).population() == 166666666666666666666666666713
    assert g.solve(g.board([[4, 1, 3], [7, 2, 6], [0, 5, 8]]), by="tile") == "DDLUUL"
    assert TRIP.outcome(reading="strict")["event"] == 6


def test_the_stubs_are_up_to_date():
    stubs = Path(g.__file__).with_name("_builtins.pyi").read_text(encoding="utf-8")
    assert stubs == _stubs.stubs(), "run `UPDATE_DOCS=1 .ci/python`"


def test_a_function_has_its_declaration():
    assert str(inspect.signature(g.soup)) == "(width, height, *, density=0.5, rule=None)"
    assert str(inspect.signature(GLIDER.evolve)) == "(n=1)"
    assert g.evolve.__doc__.startswith("The pattern after `n` generations.")
    assert pickle.loads(pickle.dumps(g.census)) is g.census
    for function in FUNCTIONS.values():
        assert inspect.signature(function).parameters


def test_a_function_is_a_method_of_its_first_parameter():
    assert GLIDER.name() == "glider" and GLIDER.rule().birth() == [3]
    assert not hasattr(GLIDER, "solve") and not hasattr(TRIP, "evolve") and not hasattr(TRIP, "table")
    assert {"load", "notation", "shrink", "plot", "soup_search"} <= set(g.__all__)
    assert not hasattr(g, "run")


def test_an_error_is_a_diagnostic():
    with pytest.raises(g.Error) as caught:
        TRIP.travel()
    for error in [caught.value, pickle.loads(pickle.dumps(caught.value))]:
        assert error.code == "gardner::timeline::paradox" and "event 6" in error.message
        assert (error.labels[0]["text"], error.labels[0]["column"]) == ("T-10", 18)
        assert error.code in str(error) and "100 T-50 10 A 20 T-10" in str(error) and "\x1b" not in str(error)


@pytest.mark.parametrize(
    ("arguments", "named", "code"),
    [
        ([GLIDER, "4"], {}, "type::mismatch"),
        ([GLIDER, 1, 2], {}, "type::arguments"),
        ([], {}, "type::arguments"),
        ([GLIDER], {"steps": 1}, "type::arguments"),
        ([GLIDER], {"p": GLIDER}, "type::arguments"),
        ([GLIDER], {"n) + exit(": 1}, "type::arguments"),
        ([GLIDER], {"while": 1}, "type::arguments"),
    ],
)
def test_a_wrong_call(arguments, named, code):
    with pytest.raises(g.Error) as caught:
        g.evolve(*arguments, **named)
    assert caught.value.code == f"gardner::{code}"


def test_no_argument_makes_a_function_crash(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    values = [None, True, -1, 0, 3, 2**70, 0.5, float("nan"), "", "x", b"x", [], [[1, 2], [3]], {1: 2}, {1}]
    values += [range(3), len, object(), GLIDER, TRIP, g.solved(2), g.rule("Life"), g.plot([1])]
    chance = random.Random(0)
    g.set_limits(timeout=0.05)
    try:
        for function in FUNCTIONS.values():
            names = list(inspect.signature(function).parameters)
            for first in values:
                named = {name: chance.choice(values) for name in names[1:] if chance.random() < 0.5}
                try:
                    function(first, **named)
                except (g.Error, TypeError):
                    pass
    finally:
        g.set_limits()


def test_a_builtin_calls_a_python_function():
    assert g.shrink([5, 90, 7], lambda xs: sum(xs) >= 10) == [10]
    assert len(TRIP.shrink(lambda t: t.paradox())) < len(TRIP)
    assert g.shrink(100, lambda n: 1 / (n > 9) > 0) == 10
    with pytest.raises(ZeroDivisionError):
        g.shrink(100, lambda n: 1 / 0)


def test_an_exit_in_a_python_function_ends_the_builtin():
    def leave_later(n):
        if n < 100:
            raise SystemExit(3)
        return True

    with pytest.raises(SystemExit):
        g.shrink(100, leave_later)
    assert GLIDER.evolve(4000).population() == 5


def test_a_limit_in_a_python_function_ends_the_builtin():
    session = g.Session(timeout=0.01)
    with pytest.raises(g.Error, match="timeout"):
        g.shrink(100, lambda n: n == 100 or session.run("while true {}"))


def test_files_and_output(tmp_path, capsys):
    GLIDER.evolve(5).save(tmp_path / "glider.rle")
    assert g.load(tmp_path / "glider.rle") == GLIDER.evolve(5)
    TRIP.explain()
    g.pattern("3o!").animate(generations=1)
    printed = capsys.readouterr().out
    assert "paradox" in printed and "generation 1" in printed


def test_a_seed_gives_a_scripts_values():
    g.seed(7)
    assert g.scramble(4) == g.Session().run("seed(7); scramble(4)")
