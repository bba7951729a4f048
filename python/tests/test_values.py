"""Boards, timelines, patterns, rules and figures as Python objects."""

import copy
import pickle
import subprocess
import sys

import gardner as g
import numpy as np
import pytest

GLIDER = g.pattern("glider")
TABLE = "@RULE Drift\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n0,2,0,0,0,1\n"

VALUES = [
    g.board([[4, 1, 3], [7, 2, 6], [0, 5, 8]]),
    g.solved(4, 1),
    g.solved(1, 4),
    g.timeline(""),
    g.timeline("from 1985\nT=1955 # meets his parents\n1 A"),
    g.rule("B36/S23:K8*,6"),
    g.rule("WireWorld"),
    g.pattern([], rule="B2/S"),
    GLIDER.shift(-(10**30), 7).evolve(9),
    GLIDER.evolve(-3),
    GLIDER.under("B3/S23:T9,8").evolve(13),
    GLIDER.under("B03/S23").evolve(1),
    g.pattern("A.B$.C!", rule="345/2/4"),
    g.pattern("gosper gun").evolve(10**12),
]


@pytest.mark.parametrize("value", VALUES, ids=lambda value: type(value).__name__)
def test_a_pickle_loses_nothing(value):
    again = pickle.loads(pickle.dumps(value))
    assert again == value and hash(again) == hash(value) and type(again) is type(value)
    assert str(again) == str(value) and again._repr_svg_() == value._repr_svg_()
    assert copy.deepcopy(value) is value and VALUES.count(value) == 1


def test_a_pickle_holds_the_file_of_its_rule(tmp_path):
    (tmp_path / "Drift.rule").write_text(TABLE)
    start = g.pattern("B!", rule=g.load(tmp_path / "Drift.rule")).under("Drift:T10,10")
    (tmp_path / "Drift.rule").unlink()
    program = "import pickle, sys; print(pickle.load(sys.stdin.buffer).evolve().cells())"
    printed = subprocess.check_output([sys.executable, "-c", program], input=pickle.dumps(start))
    assert printed.decode().strip() == str(start.evolve().cells()) == "[[0, 0, 2], [0, 1, 1]]"


def test_a_pickle_of_the_first_release_opens():
    stored = (
        b"(cgardner._values\nrestore_pattern\n(Vbo$2bo$3o!\ncgardner._values\nrestore_rule\n(VB3/S23\nNtRtR"
        b"cgardner\nboard\n(((I1\nI2\nl(I3\nI0\nlltRcgardner\ntimeline\n(V5\\u000aA\ntRl."
    )
    assert pickle.loads(stored) == [GLIDER, g.solved(2), g.timeline("5 A")]


def test_the_operators_of_patterns():
    left, right = g.pattern("2o!"), g.pattern("b2o!")
    assert left + right == left | right == g.pattern("3o!")
    assert ((left & right).cells(), (left - right).cells()) == ([[1, 0]], [[0, 0]])
    assert left in left + right and left not in right
    with pytest.raises(g.Error, match="B36/S23"):
        left + right.under("HighLife")
    with pytest.raises(TypeError):
        left + 1


def test_a_timeline_is_a_sequence():
    trip = g.timeline("100 T-50 A 7")
    assert len(trip) == 4 and trip[1] + trip[-2] == trip[1:3] == g.timeline("T-50 A") and trip[1:3] in trip
    assert list(trip) == list(reversed(trip))[::-1] and trip[::-2] == g.timeline("7 T-50")
    assert trip[3:1] == g.timeline("") and trip[np.int64(0)] == g.timeline("100")
    with pytest.raises(IndexError):
        trip[4]


def test_boards_have_an_order():
    boards = [g.solved(2).slide(moves) for moves in ["", "L", "U"]]
    assert sorted(boards) == sorted(boards, key=g.tiles) and boards[0] >= boards[1]


def test_a_class_names_its_function():
    with pytest.raises(TypeError, match="gardner.pattern"):
        g.Pattern("glider")


def test_pictures():
    assert repr(g.solved(2)) == "board { 1 2 / 3 _ }" and str(GLIDER).startswith(".O.\n..O\nOOO")
    for value in [g.solved(2), g.timeline("5 T-2"), GLIDER, g.plot([1, 2]), g.table([{"a": 1}])]:
        assert value._repr_svg_().startswith("<svg")
    assert g.rule("Life")._repr_svg_() is None and GLIDER._repr_html_() is None
    assert "&lt;b&gt;" in g.table([{"name": "<b>"}])._repr_html_()


def test_arrays_hold_states():
    assert GLIDER.shift(-70, 5).to_numpy().tolist() == [[0, 1, 0], [0, 0, 1], [1, 1, 1]]
    assert g.pattern([]).to_numpy().shape == (0, 0) and g.pattern(np.zeros((0, 3))) == g.pattern([])
    chance = np.random.default_rng(0)
    for states in [2, 3, 256]:
        array = chance.integers(states, size=(70, 130))
        cells = [[x, y, array[y, x]] for y, x in np.argwhere(array)]
        assert g.pattern(array) == g.pattern(cells) and np.array_equal(g.pattern(array).to_numpy(), array)
    assert g.pattern(np.eye(3, dtype=bool)[:, ::-1][1:]).cells() == [[1, 0], [0, 1]]
    assert g.pattern(np.ones((2, 2)), rule="B3/S23:T2,2").population() == 4
    assert g.board(np.arange(4).reshape(2, 2)) == g.solved(2, layout="blank first")


@pytest.mark.parametrize("rows", [[1, 0], [[-1]], [[256]], [[0.5]], [[np.nan]], [["O"]], [[[1]]]])
def test_other_arrays_are_refused(rows):
    with pytest.raises(TypeError):
        g.pattern(np.array(rows))


def test_a_huge_array_is_refused():
    with pytest.raises(g.Error, match="memory"):
        (GLIDER + GLIDER.shift(10**20, 10**9)).to_numpy()


def test_only_arrays_need_numpy():
    program = "import sys; sys.modules['numpy'] = None; import gardner; gardner.pattern('glider').census()"
    subprocess.run([sys.executable, "-c", program], check=True)
