# Made from the declarations in src/stdlib by `UPDATE_DOCS=1 .ci/python`.
# fmt: off

from collections.abc import Callable
from os import PathLike
from typing import Any

from ._values import Board, Figure, Pattern, Rule, Timeline

__all__ = [
    "animate", "apgcode", "birth", "board", "bounds", "canonical", "cell", "cells", "census",
    "classify", "components", "core", "crop", "distance", "distances", "draw", "envelope", "events",
    "evolve", "explain", "first_year", "flip_x", "flip_y", "generation", "gliders", "grow", "hashsoup",
    "height", "identify", "intersect", "inversions", "load", "lower_bound", "manhattan", "matches",
    "misplaced", "moves", "name", "normalize", "notation", "objects", "occurrences", "orientations",
    "orphan", "outcome", "paradox", "pattern", "phases", "plot", "population", "populations",
    "predecessor", "random_timeline", "reachable", "repair", "replace", "rle", "rotate", "rule",
    "rule_range", "save", "scramble", "search", "seed", "shift", "shrink", "slide", "solutions",
    "solvable", "solve", "solved", "soup", "soup_search", "survival", "swap", "table", "tiles",
    "timeline", "trace", "transitions", "transpose", "travel", "under", "width", "xor",
]

def explain(x: Any, *, reading: Any = "story", goal: Board | None = None) -> None:
    """Prints the verdict on a board, a timeline or a pattern, and the reasons for it.

    `reading` is for a timeline, and `goal` for a board.

    In a script:

      explain(42)
      # 42 is an integer.
    """

def xor(p: Any, q: Any) -> Any:
    """The bits of two integers, the items of two sets or the live cells of two
    patterns that are in exactly one.

    In a script:

      [xor(0b1100, 0b1010), xor(pattern { OO. }, pattern { .OO }).cells()]
      # [6, [[0, 0], [2, 0]]]
    """

def replace(text: Any, old: Any, new: Any, *, orientations: bool = False) -> Any:
    """Replaces each `old` in a string, or each occurrence of `old` in a pattern, with
    `new`.

    In a pattern, `new` is moved as `old` was. With `orientations: true`, turned
    copies are replaced too.

    In a script:

      "RRDL".replace("R", "→")
      # →→DL
    """

def seed(n: int) -> None:
    """Restarts the random values from a seed. Every script starts with seed 0.

    In a script:

      seed(7); let a = random(0..10^9); seed(7); a == random(0..10^9)
      # true
    """

def load(
    path: str | PathLike[str],
    *,
    rule: Rule | str | None = None,
    entry: str | None = None,
    all: bool = False,
) -> Any:
    """Reads the board, timeline, pattern, rule or JSON in a file, which may be
    gzipped.

    The extension chooses the format, unless the content clearly shows another.
    `rule` overrides a pattern's rule.

    A zip archive gives its only pattern, or the file that `entry` names. Rule files
    in the archive are used, but nothing is unpacked to disk and no script is run.

    With `all`, it gives a list of every board, pattern or timeline in the file, or
    every pattern in the archive.

    In a script:

      write("t.timeline", "100 T-50"); repr(load("t.timeline"))
      # timeline { 100 T-50 }
    """

def notation(x: Any) -> str:
    """A board, timeline, pattern or rule as plain text, which `board`, `timeline`,
    `pattern` or `rule` reads back.

    It is the text that `json` gives: one line, except for a pattern, which is RLE,
    and a board of one row, which has its size above it.

    In a script:

      [notation(timeline { 100 T-50 A }), notation(board { 1 2 / _ 3 })]
      # ["100 T-50 A", "1 2 / _ 3"]
    """

def shrink(x: Any, f: Callable[[Any], Any]) -> Any:
    """A simplest value like `x` for which `f` is still true.

    At any depth, it deletes items, events, characters, keys and live cells, joins
    neighbouring lists, moves numbers towards 0, and moves boards towards the goal.
    The same `x` and `f` always give the same result.

    It is an error unless `f(x)` is true. After that, an error in `f` counts as
    false.

    In a script:

      shrink([5, 812, -3, 970], xs => xs.any(x => x >= 900))
      # [900]
    """

def board(x: Any, *, width: int | None = None) -> Board:
    """Makes a board from a string, a list of rows, or a flat list of tiles.

    The blank is 0 or the number of cells. A flat list, like a string of one row, is
    folded into a square unless there is a `width`.

    In a script:

      repr(board([1, 2, 3, 4, 0, 5], width: 3))
      # board { 1 2 3 / 4 _ 5 }
    """

def solved(width: int, height: int | None = None, *, layout: str = "rows") -> Board:
    """The board with its tiles in order. It is square unless there is a `height`.

    The layout `"rows"` has the blank last, and `"blank first"` is 0 1 2 ….
    `"snail"` winds clockwise from the top left, and ends with the blank.

    In a script:

      repr(solved(3, 2))
      # board { 1 2 3 / 4 5 _ }
    """

def scramble(
    width: int,
    height: int | None = None,
    *,
    distance: int | None = None,
    goal: Board | None = None,
) -> Board:
    """A random board that can reach the goal, from the script's seed. Each is as
    likely as any other.

    With `distance`, its shortest solution has exactly that many moves. It is an
    error if no such board is found.

    In a script:

      distance(scramble(3, distance: 12))
      # 12
    """

def tiles(b: Board) -> list[Any]:
    """A board's tiles, row by row in one list, with 0 for the blank.

    In a script:

      tiles(board { 1 2 / _ 3 })
      # [1, 2, 0, 3]
    """

def width(b: Board) -> int:
    """How many columns a board has.

    In a script:

      width(board { 1 2 3 / 4 5 _ })
      # 3
    """

def height(b: Board) -> int:
    """How many rows a board has.

    In a script:

      height(board { 1 2 3 / 4 5 _ })
      # 2
    """

def swap(b: Board, first: int, second: int) -> Board:
    """The board with two tiles lifted out and exchanged. 0 is the blank.

    In a script:

      repr(solved(2).swap(1, 3))
      # board { 3 2 / 1 _ }
    """

def slide(b: Board, moves: Any, *, by: str = "blank") -> Board:
    """The board after some moves: a string such as `"RRD"`, `"r2 d"` or `"Right,
    Down"`, or a list of such strings or of the tiles to slide.

    A move is the direction in which the blank moves; with `by: "tile"`, that of the
    tile.

    In a script:

      repr(solved(3).slide("L2U"))
      # board { 1 2 3 / _ 5 6 / 4 7 8 }
    """

def moves(b: Board) -> list[Any]:
    """The directions in which the blank can move, as letters in alphabetical order.

    In a script:

      moves(solved(3))
      # ["L", "U"]
    """

def misplaced(b: Board, *, goal: Board | None = None) -> int:
    """How many tiles are not where the goal has them. The blank is not counted.

    In a script:

      misplaced(board { 3 1 / 2 _ })
      # 3
    """

def manhattan(b: Board, *, goal: Board | None = None) -> int:
    """The sum of the tiles' horizontal and vertical distances from their places in the
    goal. The blank is not counted.

    In a script:

      manhattan(board { 3 1 / 2 _ })
      # 4
    """

def lower_bound(b: Board, *, goal: Board | None = None) -> int:
    """`manhattan` plus linear conflicts: two moves for each tile that must leave its
    own row or column to let others pass. It is never more than the distance.

    In a script:

      let b = board { 3 1 2 / 4 5 6 / 7 8 _ }; [manhattan(b), lower_bound(b)]
      # [4, 6]
    """

def inversions(b: Board) -> int:
    """How many pairs of tiles have the larger first, reading row by row with the blank
    as the largest.

    In a script:

      inversions(board { 1 2 / _ 3 })
      # 1
    """

def solvable(b: Board, *, goal: Board | None = None) -> bool:
    """Whether slides can turn a board into the goal, which is the solved board unless
    given.

    If an `assert` of this fails, the error shows the proof.

    In a script:

      solvable(solved(4).swap(14, 15))
      # false
    """

def reachable(a: Board, b: Board) -> bool:
    """Whether slides can turn one board into another of the same size.

    In a script:

      reachable(board { 2 1 / 3 _ }, board { _ 2 / 3 1 })
      # true
    """

def solve(
    b: Board,
    *,
    goal: Board | None = None,
    by: str = "blank",
    optimal: bool = False,
    metric: str = "single",
) -> str:
    """The moves that turn a board into the goal, as a string of `U`, `D`, `L` and `R`.

    For up to 16 cells, or with `optimal: true`, this is the shortest solution that
    is alphabetically first. A larger board gets a short solution, which may not be
    the shortest. If the board cannot be solved, the error shows why.

    A letter is the direction in which the blank moves; with `by: "tile"`, that of
    the tile. With `metric: "multi"`, a straight run of slides counts as one move.

    In a script:

      solve(board { 1 2 3 / _ 4 6 / 7 5 8 })
      # RDR
    """

def distance(b: Board, *, goal: Board | None = None, metric: str = "single") -> int | None:
    """The fewest moves that turn a board into the goal, or `none` if it cannot be
    solved.

    With `metric: "multi"`, a straight run of slides counts as one move.

    In a script:

      let b = board { 1 2 3 / _ 4 5 }; [distance(b), distance(b, metric: "multi")]
      # [2, 1]
    """

def solutions(b: Board, *, goal: Board | None = None, by: str = "blank") -> list[str]:
    """Every shortest solution, in alphabetical order. The list is empty if the board
    cannot be solved.

    In a script:

      solutions(board { _ 3 / 2 1 })
      # ["DRULDR", "RDLURD"]
    """

def distances(goal: Board) -> list[int]:
    """How many boards lie at distance 0, 1, 2 and so on from a goal of up to 12 cells.

    In a script:

      distances(solved(2))
      # [1, 2, 2, 2, 2, 2, 1]
    """

def timeline(x: Any) -> Timeline:
    """Makes a timeline from a string or a list.

    A number is years to live, `T+5` and `T-5` jump by so many years, `T=1955` jumps
    to that year, and `A` uses the alternator. `from 1985` before the first event
    sets the first year, which is otherwise 0.

    The items of a list are joined in order. Each is a number of years to live, a
    string, a timeline, or a record from `events`. Only the first can have a `from`.

    In a script:

      repr(timeline([100, "T-50 A"]))
      # timeline { 100 T-50 A }
    """

def events(t: Timeline) -> list[Any]:
    """A record `{kind, years}` for each event.

    `kind` is `"live"`, `"jump"` or `"alternator"`. `years` is negative for a jump
    back, and 0 for `A`. `T=1955` gives `{kind: "jump_to", year: 1955}`. A `from` is
    not an event.

    In a script:

      events(timeline { T-50 A })
      # [{kind: "jump", years: -50}, {kind: "alternator", years: 0}]
    """

def first_year(t: Timeline) -> int:
    """The year in which the traveller starts: the one after `from`, or else 0.

    In a script:

      first_year(timeline { from 1985 T=1955 })
      # 1985
    """

def random_timeline(
    n: int,
    *,
    paradox: Any = False,
    max_years: int = 100,
    reading: Any = "story",
) -> Timeline:
    """A timeline of `n` random events, whose numbers are at most `max_years`. The
    script's seed determines them.

    It has no paradox, unless `paradox` is `true`, `"forward"` or `"backward"`. Then
    its last event is the first paradox, of that kind, which takes at least four
    events.

    It makes a good test case: it has forks and loops, and its events often meet in
    one year. It has no `T=`. No number is more than 10^18 / `n`, so that no year is
    beyond the limit.

    In a script:

      outcome(random_timeline(1000, paradox: "forward")).event
      # 1000
    """

def paradox(t: Timeline, *, reading: Any = "story") -> bool:
    """Whether a timeline has a paradox: a jump whose target year could be in more than
    one future.

    With `reading: "strict"`, every jump back to a year after a fork is a paradox.
    With `"story"`, it is one only if another future of that fork has gone past that
    year.

    In a script:

      paradox(timeline { 100 T-50 10 A 20 T-10 })
      # true
    """

def travel(t: Timeline, *, reading: Any = "story") -> int:
    """The traveller's last year. A paradox is an error, which points at the event that
    causes it.

    In a script:

      travel(timeline { 100 T-50 T+50 10 })
      # 110
    """

def outcome(t: Timeline, *, reading: Any = "story") -> dict[Any, Any]:
    """How a timeline ends: `{paradox, event, kind, year, target, fork, futures}`.

    `year` is the traveller's final year, and `futures` is the number of futures.
    The other four are `none` unless there is a paradox. Then `event` is the number
    of the event that causes it, from 1, and `kind` is `"forward"` or `"backward"`.
    `target` is the year that the jump aims for, and `fork` is the year of the fork.

    In a script:

      outcome(timeline { A 20 T-20 5 T-1 })
      # {paradox: true, event: 5, kind: "backward", year: 5, target: 4, fork: 0, futures: 2}
    """

def trace(t: Timeline, *, reading: Any = "story") -> list[Any]:
    """A record `{event, from, to, laps, futures}` for each event that ran, including
    one that causes a paradox.

    `event` counts from 1, `from` and `to` are years, and `laps` is how often a
    teleporter sent the traveller back.

    In a script:

      trace(timeline { 100 T-50 125 })[-1]
      # {event: 3, from: 50, to: 75, laps: 2, futures: 1}
    """

def core(t: Timeline, *, reading: Any = "story") -> Timeline | None:
    """A timeline reduced to the events that its paradox needs, or `none` if it has no
    paradox.

    In a script:

      repr(core(timeline { 100 T-50 10 A 20 T-10 7 }))
      # timeline { T-50 A 20 T-10 }
    """

def repair(t: Timeline, *, reading: Any = "story") -> Timeline | None:
    """Replaces the jump that causes a paradox with the nearest safe jump.

    A `T=` is replaced with a `T=`. The later events are kept, and may cause another
    paradox.

    It is `none` if the timeline is safe, and also if the traveller lives into a
    teleporter that causes the paradox. `explain` then says how to avoid it.

    In a script:

      repr(repair(timeline { 100 T-50 10 A 20 T-10 }))
      # timeline { 100 T-50 10 A 20 T-20 }
    """

def table(rows: Any, *, digits: int | None = None) -> Figure:
    """A table with a row for each map in a list, and a column for each key.

    It prints, and saves as `.csv`, `.md`, `.html`, `.tex` or an image. A single
    map, such as the result of `tally`, gets a row for each key. A missing field or
    `none` leaves its cell empty. `digits` rounds the floats.

    In a script:

      table([{name: "acorn", cells: 7}])
      # name   cells
      # ─────  ─────
      # acorn      7
    """

def plot(
    numbers: Any,
    *,
    title: str | None = None,
    x_label: str | None = None,
    y_label: str | None = None,
    log: str | None = None,
    kind: str = "line",
) -> Figure:
    """A line, scatter or bar chart of numbers, the first at x = 0, or of `[x, y]`
    pairs.

    It prints, and saves as `.csv` or an image. A map from x to y, such as a `tally`
    of numbers, is one series. A map from names to series draws them all, with a
    legend.

    `log` is `"x"`, `"y"` or `"xy"`. `kind` is `"line"`, `"scatter"` or `"bar"`.
    With bars, x may also be a name, as in a `census`.

    In a script:

      save(plot([3, 1, 4]), "p.csv"); read("p.csv").lines()
      # ["x,y", "0,3", "1,1", "2,4"]
    """

def draw(rows: Any) -> Figure:
    """A picture of any grid, given as a list of strings or of lists.

    `.`, a space and `none` are empty, and equal neighbours are drawn as one piece.
    It prints and saves like a board, and a list of drawings is a strip or an
    animation.

    In a script:

      draw(["AAB", "C.B"])
      # ╭───────┬───╮
      # │ A     │ B │
      # ├───┬───┤   │
      # │ C │ · │   │
      # ╰───┴───┴───╯
    """

def animate(
    x: Any,
    *,
    moves: Any = None,
    by: str | None = None,
    generations: int | None = None,
    step: int | None = None,
    reading: Any = None,
    goal: Board | None = None,
    view: dict[Any, Any] | None = None,
    follow: bool = False,
) -> None:
    """Plays a board's solution, a timeline's events, a pattern's generations, or a
    list of boards, patterns or drawings.

    A board is solved towards `goal`, unless `moves` says what to play. A pattern
    advances `step` generations a frame, for ever or up to `generations`. `view` is
    a fixed window such as `bounds` gives, and `follow` keeps the pattern in the
    centre.

    The keys are listed on the screen. When the output is not a terminal, a few
    frames are printed.

    In a script:

      animate(pattern { OOO }, generations: 1)
      # ...
      # OOO
      # ...
      # # generation 0, 3 cells, 3×1 at (0, 0), B3/S23
      #
      # .O.
      # .O.
      # .O.
      # # generation 1, 3 cells, 1×3 at (1, -1), B3/S23
    """

def save(
    x: Any,
    path: str | PathLike[str],
    *,
    moves: Any = None,
    by: str | None = None,
    generations: int | None = None,
    step: int | None = None,
    reading: Any = None,
    goal: Board | None = None,
    view: dict[Any, Any] | None = None,
    follow: bool = False,
    cell: int | None = None,
    title: str | None = None,
    labels: list[Any] | tuple[Any, ...] | range | str | set[Any] | frozenset[Any] | dict[Any, Any] | Timeline | None = None,
    columns: int | None = None,
    plain: bool = False,
) -> None:
    """Writes a value to a file, in the format that the extension names.

    A board is `.board` or `.csv`, a timeline is `.timeline`, and a pattern is
    `.rle`, `.mc`, `.cells` or `.lif`. A table is `.csv`, `.md`, `.html` or `.tex`,
    and a plot is `.csv`. Any value can be `.json`, or `.txt` for what `print` would
    show. Add `.gz` to compress it.

    `.svg` and `.png` draw a board, timeline, pattern, drawing, table or plot, or a
    list of them side by side. A `.gif` plays what `animate` would, with the same
    named arguments. `cell` is a cell's size in pixels.

    `title` goes above any image. `labels` go under a list's pictures, of which a
    row has `columns`. With `plain: true`, a board's colours do not show which tiles
    are in place.

    In a script:

      save(board { 1 2 / 3 _ }, "b.csv"); read("b.csv").lines()[0]
      # 1,2
    """

def pattern(x: Any, *, rule: Rule | str | None = None) -> Pattern:
    """Makes a pattern from a text or from a list of cells.

    The text is a picture, RLE or any other format that `load` reads, an apgcode or
    a common name. A cell is `[x, y]` or `[x, y, state]`. `rule` overrides any rule
    in the text. Without `rule`, a list with states above 1 gets Life as a
    Generations rule with enough states.

    In a script:

      pattern("glider") == pattern([[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]])
      # true
    """

def soup(
    width: int,
    height: int,
    *,
    density: int | float = 0.5,
    rule: Rule | str | None = None,
) -> Pattern:
    """A rectangle of random cells. The script's seed determines them.

    It starts at (0, 0), or is centred on a bounded grid.

    In a script:

      soup(16, 16, density: 1).population()
      # 256
    """

def evolve(p: Pattern, n: int = 1) -> Pattern:
    """The pattern after `n` generations. `n` can be of any size, and the engine is
    chosen automatically.

    A negative `n` goes back in time. That works for still lifes, oscillators and
    spaceships, alone or apart.

    In a script:

      pattern("gosper gun").evolve(10^12).population()
      # 166666666713
    """

def population(p: Pattern) -> int:
    """The number of live cells: those in any state other than 0.

    In a script:

      population(pattern { OOO })
      # 3
    """

def populations(p: Pattern, n: int) -> list[int]:
    """The population of the pattern, and of each of its next `n` generations.

    In a script:

      pattern("r-pentomino").populations(4)
      # [5, 6, 7, 9, 8]
    """

def generation(p: Pattern) -> int:
    """The pattern's generation number.

    In a script:

      pattern("glider").evolve(4).evolve().generation()
      # 5
    """

def cells(p: Pattern) -> list[Any]:
    """The live cells, row by row: `[x, y]` each, or `[x, y, state]` under a rule of
    more than two states.

    In a script:

      pattern { OOO }.evolve().cells()
      # [[1, -1], [1, 0], [1, 1]]
    """

def cell(p: Pattern, x: int, y: int) -> int:
    """The state of one cell: 0 if it is dead.

    In a script:

      pattern { .OO }.cell(1, 0)
      # 1
    """

def bounds(p: Pattern) -> dict[Any, Any] | None:
    """The smallest rectangle around the live cells, or `none` if there are none.

    In a script:

      pattern { .OO }.bounds()
      # {x: 1, y: 0, width: 2, height: 1}
    """

def rle(p: Pattern, *, one_line: bool = False) -> str:
    """The pattern as RLE, with its position and generation unless they are the
    default.

    `one_line: true` gives only the cells, on one line with no header.

    In a script:

      rle(pattern("glider"))
      # x = 3, y = 3, rule = B3/S23
      # bo$2bo$3o!
    """

def shift(p: Pattern, dx: Any, dy: int | None = None) -> Pattern:
    """The pattern moved `dx` cells to the right and `dy` cells down. `shift(p, [dx,
    dy])` does the same.

    In a script:

      pattern("glider").evolve(4) == pattern("glider").shift(1, 1)
      # true
    """

def normalize(p: Pattern) -> Pattern:
    """The pattern moved so that its bounds start at (0, 0).

    In a script:

      pattern { ..OO }.normalize().cells()
      # [[0, 0], [1, 0]]
    """

def rotate(p: Pattern, turns: int = 1) -> Pattern:
    """The pattern after some quarter turns clockwise about the cell (0, 0). Negative
    turns are anticlockwise.

    In a script:

      pattern { .OO }.rotate().cells()
      # [[0, 1], [0, 2]]
    """

def flip_x(p: Pattern) -> Pattern:
    """The pattern with every x negated.

    In a script:

      pattern { .OO }.flip_x().cells()
      # [[-2, 0], [-1, 0]]
    """

def flip_y(p: Pattern) -> Pattern:
    """The pattern with every y negated.

    In a script:

      pattern([[1, 2]]).flip_y().cells()
      # [[1, -2]]
    """

def transpose(p: Pattern | list[Any] | tuple[Any, ...]) -> Any:
    """The pattern with x and y exchanged, or the columns of a list of rows, as far as
    the shortest row goes.

    In a script:

      [pattern([[1, 2]]).transpose().cells(), transpose([[1, 2], [3, 4]])]
      # [[[2, 1]], [[1, 3], [2, 4]]]
    """

def canonical(p: Pattern) -> Pattern:
    """A normalized form that is the same for all eight orientations of the pattern.

    In a script:

      pattern("boat").canonical() == pattern("boat").rotate().canonical()
      # true
    """

def orientations(p: Pattern) -> list[Pattern]:
    """The different rotations and reflections of a pattern, each normalized.

    In a script:

      ["block", "boat", "glider"].map(n => len(orientations(pattern(n))))
      # [1, 4, 8]
    """

def grow(p: Pattern, n: int = 1) -> Pattern:
    """Every cell within `n` of a live cell, along both axes.

    In a script:

      grow(pattern("block")).bounds()
      # {x: -1, y: -1, width: 4, height: 4}
    """

def envelope(p: Pattern, n: int) -> Pattern:
    """Every cell that is alive in some generation from 0 to `n`.

    In a script:

      envelope(pattern("blinker"), 1).population()
      # 5
    """

def crop(
    p: Pattern,
    x: Any,
    y: int | None = None,
    width: int | None = None,
    height: int | None = None,
) -> Pattern:
    """The cells inside a rectangle, at their original positions.

    The rectangle can also be one map, as in `crop(p, bounds(q))`.

    In a script:

      pattern { OOOO }.crop(1, 0, 2, 1).cells()
      # [[1, 0], [2, 0]]
    """

def intersect(p: Pattern, q: Pattern) -> Pattern:
    """The cells of `p` that are also alive in `q`.

    In a script:

      intersect(pattern { OO. }, pattern { .OO }).cells()
      # [[1, 0]]
    """

def rule(
    x: Any = None,
    *,
    birth: Any = None,
    survival: Any = None,
    states: int | None = None,
    transitions: Any = None,
) -> Rule:
    """Makes a rule from its notation or name, from neighbour counts, or from
    transitions. Also gets a pattern's rule.

    `birth` and `survival` are counts of live neighbours. `transitions` is a list
    such as `["B3a", "S2e"]`. More than two `states` make a Generations rule.

    In a script:

      print(rule("23/36"), rule(birth: [2], states: 3))
      # B36/S23 /2/3
    """

def birth(r: Rule | str) -> list[int]:
    """The numbers of live neighbours at which a cell is born, for a totalistic rule.

    In a script:

      birth("HighLife")
      # [3, 6]
    """

def survival(r: Rule | str) -> list[int]:
    """The numbers of live neighbours at which a cell survives, for a totalistic rule.

    In a script:

      survival("HighLife")
      # [2, 3]
    """

def transitions(r: Rule | str) -> list[str]:
    """The transitions of an isotropic rule: `B` or `S`, a neighbour count and a Hensel
    letter.

    The counts 0 and 8 have no letter. `rule(transitions:)` makes a rule from such a
    list.

    In a script:

      transitions("B2ak/S01")
      # ["B2a", "B2k", "S0", "S1c", "S1e"]
    """

def under(p: Pattern, r: Rule | str) -> Pattern:
    """The same cells under another rule or on another grid.

    From a History or Super rule to a two-state rule, the odd states stay alive.
    Otherwise, a state that the new rule lacks is an error.

    In a script:

      pattern("glider").under("B36/S23:T8,8").rule()
      # B36/S23:T8,8
    """

def classify(p: Pattern, *, limit: int = 100_000, max_population: int = 100_000) -> dict[Any, Any]:
    """What a pattern becomes, as `{kind, start, period, dx, dy, growth, proved}`.

    The kind is `"extinct"`, `"still life"`, `"oscillator"`, `"spaceship"`,
    `"settled"`, `"gun"`, `"puffer"` or `"unknown"`. It follows the pattern for at
    most `limit` generations, and stops early past `max_population` cells, or twice
    the pattern's own if that is more.

    In a script:

      let v = classify(pattern("r-pentomino")); [v.kind, v.start]
      # ["settled", 1103]
    """

def identify(p: Pattern) -> dict[Any, Any]:
    """The statistics of a still life, oscillator or spaceship, as LifeWiki defines
    them.

    The fields are `kind`, `period`, `dx`, `dy`, `speed`, `mod`, `heat`,
    `volatility`, `strict_volatility`, `min_population`, `max_population`,
    `symmetry`, `min_rule`, `max_rule`, `code` and `name`. A field that does not
    apply is `none`.

    In a script:

      let it = identify(pattern("glider")); [it.speed, it.mod, it.heat]
      # ["c/4 diagonal", 2, 4.0]
    """

def rule_range(p: Pattern, n: int) -> dict[Any, Any]:
    """The least and greatest isotropic rules under which `p` runs the same for `n`
    generations, as `{min, max}`.

    In a script:

      str(rule_range(pattern("glider"), 4).min)
      # B3aijn/S2ae3jnr
    """

def census(p: Pattern, *, limit: int = 100_000, max_population: int = 100_000) -> dict[Any, Any]:
    """Runs a pattern until it settles, and counts its objects by apgcode, the
    commonest first.

    It is an error if the pattern does not settle within the limits, which are as
    for `classify`.

    In a script:

      census(pattern("pi-heptomino"))
      # {xs4_33: 6, xp2_7: 5, xs8_6996: 2}
    """

def objects(
    p: Pattern,
    *,
    limit: int = 100_000,
    max_population: int = 100_000,
) -> list[dict[Any, Any]]:
    """The objects that `census` counts, as a list of `{code, name, pattern, period,
    dx, dy}`.

    Each pattern is where it is in generation `classify(p).start`. They are ordered
    by first cell, row by row.

    In a script:

      objects(pattern("bi-block")).map(o => [o.name, o.pattern.bounds().x])
      # [["block", 0], ["block", 3]]
    """

def apgcode(p: Pattern) -> str:
    """Catagolue's code for a still life, oscillator or spaceship, the same in every
    phase and orientation.

    In a script:

      apgcode(pattern("glider"))
      # xq4_153
    """

def name(p: Any) -> str | None:
    """The common name of a pattern or an apgcode, or `none`.

    In a script:

      [name(pattern { OOO }), name("xs4_33")]
      # ["blinker", "block"]
    """

def components(p: Pattern, *, distance: int = 1) -> list[Pattern]:
    """The separate parts of a pattern as it is now, each in its place, ordered by
    first cell.

    Two cells are connected if both of their coordinates differ by at most
    `distance`.

    In a script:

      components(pattern("gosper gun"), distance: 3).map(population)
      # [28, 4, 4]
    """

def phases(p: Pattern) -> list[Pattern]:
    """The generations of one period of a still life, oscillator or spaceship, each in
    its place.

    In a script:

      phases(pattern("lwss")).map(population)
      # [9, 12, 9, 12]
    """

def matches(p: Pattern, q: Pattern) -> list[Any]:
    """Each `[dx, dy]` such that `q.shift(dx, dy)` occurs in `p` with only dead cells
    around it.

    In a script:

      matches(pattern("gosper gun"), pattern("block"))
      # [[34, 2], [0, 4]]
    """

def occurrences(
    p: Pattern,
    q: Pattern,
    *,
    orientations: bool = False,
    phases: bool = False,
) -> list[Pattern]:
    """Each copy of `q` in `p` that has only dead cells around it, in its place,
    ordered by first cell.

    `orientations: true` also finds its rotations and reflections, and `phases:
    true` its other phases.

    In a script:

      len(occurrences(pattern("traffic light"), pattern("blinker"), phases: true))
      # 4
    """

def gliders(p: Pattern) -> list[dict[Any, Any]]:
    """Each glider that has only dead cells around it, as `{pattern, direction, lane,
    timing}`.

    The direction is `"NE"`, `"NW"`, `"SE"` or `"SW"`. The lane stays the same as
    the glider flies, and is 1 more for each cell further right. The timing grows by
    1 in each generation.

    In a script:

      gliders(pattern("gosper gun").evolve(60)).map(g => [g.lane, g.timing])
      # [[14, 35], [14, 65]]
    """

def hashsoup(text: str, *, symmetry: str = "C1", rule: Rule | str | None = None) -> Pattern:
    """Catagolue's soup for a seed. By default it is 16×16: the seed's SHA-256, two
    bytes a row.

    The symmetries are Catagolue's, such as `"C2_4"`, `"D2_+1"`, `"D8_1"` and
    `"1x256"`.

    In a script:

      hashsoup("k_test0").population()
      # 131
    """

def soup_search(
    prefix: str,
    range: Any,
    *,
    rule: Rule | str | None = None,
    symmetry: str = "C1",
    limit: int = 100_000,
    max_population: int = 100_000,
    longest: int | None = None,
    samples: int | None = None,
    growth: bool = False,
) -> dict[Any, Any]:
    """The census of `hashsoup(prefix + str(i))` over a range, as `{soups, census,
    samples, unsettled}`.

    `samples` has the first seed for each object, or with `samples: n` a list of the
    first `n`. `unsettled` has the seeds that did not settle within `limit` and
    `max_population`, which are as for `classify`. `longest: n` adds the `n`
    longest-lived soups. `growth: true` counts guns and puffers by their `yl` codes.

    The search uses every core. If it is interrupted, it prints the results so far
    as JSON.

    In a script:

      soup_search("k_test", 0..10).census.xq4_153
      # 14
    """

def search(
    width: int,
    height: int,
    *,
    period: int = 1,
    dx: int = 0,
    dy: int = 0,
    rule: Rule | str | None = None,
    symmetry: str = "C1",
    max_population: int | None = None,
    all: bool = False,
    on: Pattern | None = None,
    off: Pattern | None = None,
    distinct: bool = False,
) -> Any:
    """Finds a still life, oscillator or spaceship that stays in a box for one period,
    or gives `none`.

    After exactly `period` generations the pattern has moved by `dx` and `dy`. The
    symmetry is `"C1"`, `"C2"`, `"C4"`, `"D2|"`, `"D2-"`, `'D2\\'`, `"D2/"`, `"D4+"`,
    `"D4X"` or `"D8"`, about the centre of the box. `"gutter"` is `"D2|"` with an
    empty middle column. `"glide"` gives the mirror image after half the period. The
    cells of `on` are alive in generation 0, and those of `off` dead.
    `max_population` bounds the smallest phase.

    With `all: true`, the result is a list of every such pattern, or with `distinct:
    true` of one for each apgcode. If that search is stopped, it prints what it has
    found.

    In a script:

      search(4, 4, period: 4, dx: 1, dy: 1).name()
      # glider
    """

def predecessor(p: Pattern, *, margin: int = 1, generations: int = 1) -> Pattern | None:
    """A pattern within `p`'s bounds plus the margin that becomes exactly `p` after
    `generations`, or `none`.

    In a script:

      let p = pattern("acorn"); predecessor(p).evolve() == p
      # true
    """

def orphan(p: Pattern) -> bool:
    """Whether nothing at all evolves to `p`'s cells, live and dead, within its bounds:
    a Garden of Eden.

    In a script:

      orphan(pattern("glider"))
      # false
    """

class BoardMethods:
    def explain(self, *, reading: Any = "story", goal: Board | None = None) -> None:
        """Prints the verdict on a board, a timeline or a pattern, and the reasons for it."""
    def notation(self) -> str:
        """A board, timeline, pattern or rule as plain text, which `board`, `timeline`,
        `pattern` or `rule` reads back.
        """
    def shrink(self, f: Callable[[Any], Any]) -> Any:
        """A simplest value like `x` for which `f` is still true."""
    def board(self, *, width: int | None = None) -> Board:
        """Makes a board from a string, a list of rows, or a flat list of tiles."""
    def tiles(self) -> list[Any]:
        """A board's tiles, row by row in one list, with 0 for the blank."""
    def width(self) -> int:
        """How many columns a board has."""
    def height(self) -> int:
        """How many rows a board has."""
    def swap(self, first: int, second: int) -> Board:
        """The board with two tiles lifted out and exchanged. 0 is the blank."""
    def slide(self, moves: Any, *, by: str = "blank") -> Board:
        """The board after some moves: a string such as `"RRD"`, `"r2 d"` or `"Right,
        Down"`, or a list of such strings or of the tiles to slide.
        """
    def moves(self) -> list[Any]:
        """The directions in which the blank can move, as letters in alphabetical order."""
    def misplaced(self, *, goal: Board | None = None) -> int:
        """How many tiles are not where the goal has them. The blank is not counted."""
    def manhattan(self, *, goal: Board | None = None) -> int:
        """The sum of the tiles' horizontal and vertical distances from their places in the
        goal. The blank is not counted.
        """
    def lower_bound(self, *, goal: Board | None = None) -> int:
        """`manhattan` plus linear conflicts: two moves for each tile that must leave its
        own row or column to let others pass. It is never more than the distance.
        """
    def inversions(self) -> int:
        """How many pairs of tiles have the larger first, reading row by row with the blank
        as the largest.
        """
    def solvable(self, *, goal: Board | None = None) -> bool:
        """Whether slides can turn a board into the goal, which is the solved board unless
        given.
        """
    def reachable(self, b: Board) -> bool:
        """Whether slides can turn one board into another of the same size."""
    def solve(
        self,
        *,
        goal: Board | None = None,
        by: str = "blank",
        optimal: bool = False,
        metric: str = "single",
    ) -> str:
        """The moves that turn a board into the goal, as a string of `U`, `D`, `L` and `R`."""
    def distance(self, *, goal: Board | None = None, metric: str = "single") -> int | None:
        """The fewest moves that turn a board into the goal, or `none` if it cannot be
        solved.
        """
    def solutions(self, *, goal: Board | None = None, by: str = "blank") -> list[str]:
        """Every shortest solution, in alphabetical order. The list is empty if the board
        cannot be solved.
        """
    def distances(self) -> list[int]:
        """How many boards lie at distance 0, 1, 2 and so on from a goal of up to 12 cells."""
    def animate(
        self,
        *,
        moves: Any = None,
        by: str | None = None,
        generations: int | None = None,
        step: int | None = None,
        reading: Any = None,
        goal: Board | None = None,
        view: dict[Any, Any] | None = None,
        follow: bool = False,
    ) -> None:
        """Plays a board's solution, a timeline's events, a pattern's generations, or a
        list of boards, patterns or drawings.
        """
    def save(
        self,
        path: str | PathLike[str],
        *,
        moves: Any = None,
        by: str | None = None,
        generations: int | None = None,
        step: int | None = None,
        reading: Any = None,
        goal: Board | None = None,
        view: dict[Any, Any] | None = None,
        follow: bool = False,
        cell: int | None = None,
        title: str | None = None,
        labels: list[Any] | tuple[Any, ...] | range | str | set[Any] | frozenset[Any] | dict[Any, Any] | Timeline | None = None,
        columns: int | None = None,
        plain: bool = False,
    ) -> None:
        """Writes a value to a file, in the format that the extension names."""

class TimelineMethods:
    def explain(self, *, reading: Any = "story", goal: Board | None = None) -> None:
        """Prints the verdict on a board, a timeline or a pattern, and the reasons for it."""
    def notation(self) -> str:
        """A board, timeline, pattern or rule as plain text, which `board`, `timeline`,
        `pattern` or `rule` reads back.
        """
    def shrink(self, f: Callable[[Any], Any]) -> Any:
        """A simplest value like `x` for which `f` is still true."""
    def timeline(self) -> Timeline:
        """Makes a timeline from a string or a list."""
    def events(self) -> list[Any]:
        """A record `{kind, years}` for each event."""
    def first_year(self) -> int:
        """The year in which the traveller starts: the one after `from`, or else 0."""
    def paradox(self, *, reading: Any = "story") -> bool:
        """Whether a timeline has a paradox: a jump whose target year could be in more than
        one future.
        """
    def travel(self, *, reading: Any = "story") -> int:
        """The traveller's last year. A paradox is an error, which points at the event that
        causes it.
        """
    def outcome(self, *, reading: Any = "story") -> dict[Any, Any]:
        """How a timeline ends: `{paradox, event, kind, year, target, fork, futures}`."""
    def trace(self, *, reading: Any = "story") -> list[Any]:
        """A record `{event, from, to, laps, futures}` for each event that ran, including
        one that causes a paradox.
        """
    def core(self, *, reading: Any = "story") -> Timeline | None:
        """A timeline reduced to the events that its paradox needs, or `none` if it has no
        paradox.
        """
    def repair(self, *, reading: Any = "story") -> Timeline | None:
        """Replaces the jump that causes a paradox with the nearest safe jump."""
    def animate(
        self,
        *,
        moves: Any = None,
        by: str | None = None,
        generations: int | None = None,
        step: int | None = None,
        reading: Any = None,
        goal: Board | None = None,
        view: dict[Any, Any] | None = None,
        follow: bool = False,
    ) -> None:
        """Plays a board's solution, a timeline's events, a pattern's generations, or a
        list of boards, patterns or drawings.
        """
    def save(
        self,
        path: str | PathLike[str],
        *,
        moves: Any = None,
        by: str | None = None,
        generations: int | None = None,
        step: int | None = None,
        reading: Any = None,
        goal: Board | None = None,
        view: dict[Any, Any] | None = None,
        follow: bool = False,
        cell: int | None = None,
        title: str | None = None,
        labels: list[Any] | tuple[Any, ...] | range | str | set[Any] | frozenset[Any] | dict[Any, Any] | Timeline | None = None,
        columns: int | None = None,
        plain: bool = False,
    ) -> None:
        """Writes a value to a file, in the format that the extension names."""

class PatternMethods:
    def explain(self, *, reading: Any = "story", goal: Board | None = None) -> None:
        """Prints the verdict on a board, a timeline or a pattern, and the reasons for it."""
    def xor(self, q: Any) -> Any:
        """The bits of two integers, the items of two sets or the live cells of two
        patterns that are in exactly one.
        """
    def replace(self, old: Any, new: Any, *, orientations: bool = False) -> Any:
        """Replaces each `old` in a string, or each occurrence of `old` in a pattern, with
        `new`.
        """
    def notation(self) -> str:
        """A board, timeline, pattern or rule as plain text, which `board`, `timeline`,
        `pattern` or `rule` reads back.
        """
    def shrink(self, f: Callable[[Any], Any]) -> Any:
        """A simplest value like `x` for which `f` is still true."""
    def animate(
        self,
        *,
        moves: Any = None,
        by: str | None = None,
        generations: int | None = None,
        step: int | None = None,
        reading: Any = None,
        goal: Board | None = None,
        view: dict[Any, Any] | None = None,
        follow: bool = False,
    ) -> None:
        """Plays a board's solution, a timeline's events, a pattern's generations, or a
        list of boards, patterns or drawings.
        """
    def save(
        self,
        path: str | PathLike[str],
        *,
        moves: Any = None,
        by: str | None = None,
        generations: int | None = None,
        step: int | None = None,
        reading: Any = None,
        goal: Board | None = None,
        view: dict[Any, Any] | None = None,
        follow: bool = False,
        cell: int | None = None,
        title: str | None = None,
        labels: list[Any] | tuple[Any, ...] | range | str | set[Any] | frozenset[Any] | dict[Any, Any] | Timeline | None = None,
        columns: int | None = None,
        plain: bool = False,
    ) -> None:
        """Writes a value to a file, in the format that the extension names."""
    def pattern(self, *, rule: Rule | str | None = None) -> Pattern:
        """Makes a pattern from a text or from a list of cells."""
    def evolve(self, n: int = 1) -> Pattern:
        """The pattern after `n` generations. `n` can be of any size, and the engine is
        chosen automatically.
        """
    def population(self) -> int:
        """The number of live cells: those in any state other than 0."""
    def populations(self, n: int) -> list[int]:
        """The population of the pattern, and of each of its next `n` generations."""
    def generation(self) -> int:
        """The pattern's generation number."""
    def cells(self) -> list[Any]:
        """The live cells, row by row: `[x, y]` each, or `[x, y, state]` under a rule of
        more than two states.
        """
    def cell(self, x: int, y: int) -> int:
        """The state of one cell: 0 if it is dead."""
    def bounds(self) -> dict[Any, Any] | None:
        """The smallest rectangle around the live cells, or `none` if there are none."""
    def rle(self, *, one_line: bool = False) -> str:
        """The pattern as RLE, with its position and generation unless they are the
        default.
        """
    def shift(self, dx: Any, dy: int | None = None) -> Pattern:
        """The pattern moved `dx` cells to the right and `dy` cells down. `shift(p, [dx,
        dy])` does the same.
        """
    def normalize(self) -> Pattern:
        """The pattern moved so that its bounds start at (0, 0)."""
    def rotate(self, turns: int = 1) -> Pattern:
        """The pattern after some quarter turns clockwise about the cell (0, 0). Negative
        turns are anticlockwise.
        """
    def flip_x(self) -> Pattern:
        """The pattern with every x negated."""
    def flip_y(self) -> Pattern:
        """The pattern with every y negated."""
    def transpose(self) -> Any:
        """The pattern with x and y exchanged, or the columns of a list of rows, as far as
        the shortest row goes.
        """
    def canonical(self) -> Pattern:
        """A normalized form that is the same for all eight orientations of the pattern."""
    def orientations(self) -> list[Pattern]:
        """The different rotations and reflections of a pattern, each normalized."""
    def grow(self, n: int = 1) -> Pattern:
        """Every cell within `n` of a live cell, along both axes."""
    def envelope(self, n: int) -> Pattern:
        """Every cell that is alive in some generation from 0 to `n`."""
    def crop(
        self,
        x: Any,
        y: int | None = None,
        width: int | None = None,
        height: int | None = None,
    ) -> Pattern:
        """The cells inside a rectangle, at their original positions."""
    def intersect(self, q: Pattern) -> Pattern:
        """The cells of `p` that are also alive in `q`."""
    def rule(
        self,
        *,
        birth: Any = None,
        survival: Any = None,
        states: int | None = None,
        transitions: Any = None,
    ) -> Rule:
        """Makes a rule from its notation or name, from neighbour counts, or from
        transitions. Also gets a pattern's rule.
        """
    def under(self, r: Rule | str) -> Pattern:
        """The same cells under another rule or on another grid."""
    def classify(self, *, limit: int = 100_000, max_population: int = 100_000) -> dict[Any, Any]:
        """What a pattern becomes, as `{kind, start, period, dx, dy, growth, proved}`."""
    def identify(self) -> dict[Any, Any]:
        """The statistics of a still life, oscillator or spaceship, as LifeWiki defines
        them.
        """
    def rule_range(self, n: int) -> dict[Any, Any]:
        """The least and greatest isotropic rules under which `p` runs the same for `n`
        generations, as `{min, max}`.
        """
    def census(self, *, limit: int = 100_000, max_population: int = 100_000) -> dict[Any, Any]:
        """Runs a pattern until it settles, and counts its objects by apgcode, the
        commonest first.
        """
    def objects(self, *, limit: int = 100_000, max_population: int = 100_000) -> list[dict[Any, Any]]:
        """The objects that `census` counts, as a list of `{code, name, pattern, period,
        dx, dy}`.
        """
    def apgcode(self) -> str:
        """Catagolue's code for a still life, oscillator or spaceship, the same in every
        phase and orientation.
        """
    def name(self) -> str | None:
        """The common name of a pattern or an apgcode, or `none`."""
    def components(self, *, distance: int = 1) -> list[Pattern]:
        """The separate parts of a pattern as it is now, each in its place, ordered by
        first cell.
        """
    def phases(self) -> list[Pattern]:
        """The generations of one period of a still life, oscillator or spaceship, each in
        its place.
        """
    def matches(self, q: Pattern) -> list[Any]:
        """Each `[dx, dy]` such that `q.shift(dx, dy)` occurs in `p` with only dead cells
        around it.
        """
    def occurrences(
        self,
        q: Pattern,
        *,
        orientations: bool = False,
        phases: bool = False,
    ) -> list[Pattern]:
        """Each copy of `q` in `p` that has only dead cells around it, in its place,
        ordered by first cell.
        """
    def gliders(self) -> list[dict[Any, Any]]:
        """Each glider that has only dead cells around it, as `{pattern, direction, lane,
        timing}`.
        """
    def predecessor(self, *, margin: int = 1, generations: int = 1) -> Pattern | None:
        """A pattern within `p`'s bounds plus the margin that becomes exactly `p` after
        `generations`, or `none`.
        """
    def orphan(self) -> bool:
        """Whether nothing at all evolves to `p`'s cells, live and dead, within its bounds:
        a Garden of Eden.
        """

class RuleMethods:
    def notation(self) -> str:
        """A board, timeline, pattern or rule as plain text, which `board`, `timeline`,
        `pattern` or `rule` reads back.
        """
    def birth(self) -> list[int]:
        """The numbers of live neighbours at which a cell is born, for a totalistic rule."""
    def survival(self) -> list[int]:
        """The numbers of live neighbours at which a cell survives, for a totalistic rule."""
    def transitions(self) -> list[str]:
        """The transitions of an isotropic rule: `B` or `S`, a neighbour count and a Hensel
        letter.
        """

class FigureMethods:
    def animate(
        self,
        *,
        moves: Any = None,
        by: str | None = None,
        generations: int | None = None,
        step: int | None = None,
        reading: Any = None,
        goal: Board | None = None,
        view: dict[Any, Any] | None = None,
        follow: bool = False,
    ) -> None:
        """Plays a board's solution, a timeline's events, a pattern's generations, or a
        list of boards, patterns or drawings.
        """
    def save(
        self,
        path: str | PathLike[str],
        *,
        moves: Any = None,
        by: str | None = None,
        generations: int | None = None,
        step: int | None = None,
        reading: Any = None,
        goal: Board | None = None,
        view: dict[Any, Any] | None = None,
        follow: bool = False,
        cell: int | None = None,
        title: str | None = None,
        labels: list[Any] | tuple[Any, ...] | range | str | set[Any] | frozenset[Any] | dict[Any, Any] | Timeline | None = None,
        columns: int | None = None,
        plain: bool = False,
    ) -> None:
        """Writes a value to a file, in the format that the extension names."""
