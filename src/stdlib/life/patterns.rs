//! Evolving patterns, and reading their cells and measurements.

use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, UBig};
use gardner_life::analysis::Irreversible;
use gardner_life::{Bounds, Pattern};

use crate::eval::{Arg, Context};
use crate::source::Result;
use crate::value::{List, Map, Value};

/// A cell in a list takes about as much memory as this many values.
const VALUES_PER_CELL: u64 = 8;

builtins!(
    /// The pattern after `n` generations. `n` can be of any size, and the engine is chosen automatically.
    ///
    /// A negative `n` goes back in time. That works for still lifes, oscillators and spaceships, alone or apart.
    #[example(r#"pattern("gosper gun").evolve(10^12).population()"#, "166666666713")]
    fn evolve(cx: &mut Context, p: &Pattern, #[default(1)] n: Arg<IBig>) -> Result<Pattern> {
        if let Some(forwards) = n.as_ubig() {
            return Ok(p.evolve(forwards, &cx.budget)?);
        }
        p.rewind(&(&n.value).unsigned_abs(), &cx.budget)?.map_err(|why| match why {
            Irreversible::Active => n.blame.invalid(n.value.clone(), "a number that is not negative").help(
                "only still lifes, oscillators and spaceships that are apart can run backwards; \
                 `predecessor` searches for a parent of any pattern",
            ),
            Irreversible::Collision => n
                .blame
                .invalid(n.value.clone(), "a number of generations in which the objects stay apart")
                .help("taken back so far, they would meet, and not become this pattern"),
        })
    }

    /// The number of live cells: those in any state other than 0.
    #[example("population(pattern { OOO })", "3")]
    fn population(p: &Pattern) -> UBig {
        p.population()
    }

    /// The population of the pattern, and of each of its next `n` generations.
    #[example(r#"pattern("r-pentomino").populations(4)"#, "[5, 6, 7, 9, 8]")]
    fn populations(cx: &mut Context, p: &Pattern, n: u64) -> Result<Vec<UBig>> {
        Ok(p.populations(n, &cx.budget)?)
    }

    /// The pattern's generation number.
    #[example(r#"pattern("glider").evolve(4).evolve().generation()"#, "5")]
    fn generation(p: &Pattern) -> IBig {
        p.generation().clone()
    }

    /// The live cells, row by row: `[x, y]` each, or `[x, y, state]` under a rule of more than two states.
    #[example("pattern { OOO }.evolve().cells()", "[[1, -1], [1, 0], [1, 1]]")]
    fn cells(cx: &mut Context, p: &Pattern) -> Result<Vec<Value>> {
        let count = u64::try_from(p.population()).unwrap_or(u64::MAX);
        List::reserve(count.saturating_mul(VALUES_PER_CELL), &cx.budget)?;
        let (mut cells, has_states) = (Vec::with_capacity(count as usize), p.rule().states() > 2);
        for run in p.runs() {
            let y = Value::from(run.y);
            for step in 0..run.len {
                cx.budget.check()?;
                let (x, y) = (Value::from(&run.x + step), y.clone());
                cells.push(if has_states { [x, y, run.state.into()].into() } else { [x, y].into() });
            }
        }
        Ok(cells)
    }

    /// The state of one cell: 0 if it is dead.
    #[example("pattern { .OO }.cell(1, 0)", "1")]
    fn cell(p: &Pattern, x: IBig, y: IBig) -> u8 {
        p.cell(&x, &y)
    }

    /// The smallest rectangle around the live cells, or `none` if there are none.
    #[example("pattern { .OO }.bounds()", "{x: 1, y: 0, width: 2, height: 1}")]
    fn bounds(p: &Pattern) -> Option<Map> {
        let Bounds { x, y, width, height } = p.bounds()?;
        Some(Map::record([
            ("x", x.into()),
            ("y", y.into()),
            ("width", width.into()),
            ("height", height.into()),
        ]))
    }

    /// The pattern as RLE, with its position and generation unless they are the default.
    ///
    /// `one_line: true` gives only the cells, on one line with no header.
    #[example(r#"rle(pattern("glider"))"#, "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!")]
    fn rle(cx: &mut Context, p: &Pattern, #[named(default = false)] one_line: bool) -> Result<String> {
        Ok(if one_line { p.rle_line(&cx.budget) } else { p.rle(&cx.budget) }?)
    }
);
