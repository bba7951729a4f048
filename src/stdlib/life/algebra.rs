//! Moving, turning, cutting and combining patterns.

use dashu_int::{IBig, UBig};
use gardner_base::{Code, Fault};
use gardner_life::{Bounds, Combine, Orientation, Pattern};

use crate::eval::{Arg, Argument, Context, FromArgument};
use crate::source::{Diagnostic, Result};
use crate::stdlib::arguments::{integer, rectangle};
use crate::stdlib::reshaping::transposed;
use crate::value::{List, Value};

enum PatternOrRows<'a> {
    Pattern(&'a Pattern),
    Rows(&'a List),
}

impl<'a> FromArgument<'a> for PatternOrRows<'a> {
    const TYPES: &'static [&'static str] = &["pattern", "list"];

    fn from_argument(argument: Argument<'a>) -> Result<Self> {
        let blame = argument.blame();
        match &*argument.value {
            Value::Pattern(pattern) => Ok(PatternOrRows::Pattern(pattern)),
            Value::List(rows) => Ok(PatternOrRows::Rows(rows)),
            other => Err(blame.mismatch(other, "a pattern or a list of rows")),
        }
    }
}

builtins!(
    /// The pattern moved `dx` cells to the right and `dy` cells down. `shift(p, [dx, dy])` does the same.
    #[example(r#"pattern("glider").evolve(4) == pattern("glider").shift(1, 1)"#, "true")]
    fn shift(cx: &mut Context, p: &Pattern, dx: Arg<&Value>, dy: Option<IBig>) -> Result<Pattern> {
        let [dx, dy] = match (*dx, dy) {
            (Value::List(pair), None) => {
                let wanted = "a pair of integers";
                let [x, y] = &pair[..] else { return Err(dx.blame.invalid(dx.value.clone(), wanted)) };
                let integer = |item: &Value| item.to_integer().ok_or_else(|| dx.blame.bad_item(item, wanted));
                [integer(x)?, integer(y)?]
            }
            (_, Some(dy)) => [integer(&dx, dx.blame)?, dy],
            (_, None) => return Err(incomplete("`shift` needs `dx` and `dy`, or a list `[dx, dy]`", &dx)),
        };
        Ok(p.shift(&dx, &dy, &cx.budget)?)
    }

    /// The pattern moved so that its bounds start at (0, 0).
    #[example("pattern { ..OO }.normalize().cells()", "[[0, 0], [1, 0]]")]
    fn normalize(cx: &mut Context, p: &Pattern) -> Result<Pattern, Fault> {
        p.normalize(&cx.budget)
    }

    /// The pattern after some quarter turns clockwise about the cell (0, 0). Negative turns are anticlockwise.
    #[example("pattern { .OO }.rotate().cells()", "[[0, 1], [0, 2]]")]
    fn rotate(cx: &mut Context, p: &Pattern, #[default(1)] turns: IBig) -> Result<Pattern, Fault> {
        p.orient(Orientation::turns(turns & 3_u8), &cx.budget)
    }

    /// The pattern with every x negated.
    #[example("pattern { .OO }.flip_x().cells()", "[[-2, 0], [-1, 0]]")]
    fn flip_x(cx: &mut Context, p: &Pattern) -> Result<Pattern, Fault> {
        p.orient(Orientation::FLIP_X, &cx.budget)
    }

    /// The pattern with every y negated.
    #[example("pattern([[1, 2]]).flip_y().cells()", "[[1, -2]]")]
    fn flip_y(cx: &mut Context, p: &Pattern) -> Result<Pattern, Fault> {
        p.orient(Orientation::FLIP_Y, &cx.budget)
    }

    /// The pattern with x and y exchanged, or the columns of a list of rows, as far as the shortest row goes.
    #[example(
        "[pattern([[1, 2]]).transpose().cells(), transpose([[1, 2], [3, 4]])]",
        "[[[2, 1]], [[1, 3], [2, 4]]]"
    )]
    fn transpose(cx: &mut Context, p: Arg<PatternOrRows>) -> Result<Value> {
        Ok(match p.value {
            PatternOrRows::Pattern(pattern) => pattern.orient(Orientation::TRANSPOSE, &cx.budget)?.into(),
            PatternOrRows::Rows(rows) => transposed(rows, p.blame, &cx.budget)?.into(),
        })
    }

    /// A normalized form that is the same for all eight orientations of the pattern.
    #[example(r#"pattern("boat").canonical() == pattern("boat").rotate().canonical()"#, "true")]
    fn canonical(cx: &mut Context, p: &Pattern) -> Result<Pattern, Fault> {
        p.canonical(&cx.budget)
    }

    /// The different rotations and reflections of a pattern, each normalized.
    #[example(r#"["block", "boat", "glider"].map(n => len(orientations(pattern(n))))"#, "[1, 4, 8]")]
    fn orientations(cx: &mut Context, p: &Pattern) -> Result<Vec<Pattern>, Fault> {
        p.orientations(&cx.budget)
    }

    /// Every cell within `n` of a live cell, along both axes.
    #[example(r#"grow(pattern("block")).bounds()"#, "{x: -1, y: -1, width: 4, height: 4}")]
    fn grow(cx: &mut Context, p: &Pattern, #[default(1)] n: u64) -> Result<Pattern, Fault> {
        p.grow(n, &cx.budget)
    }

    /// Every cell that is alive in some generation from 0 to `n`.
    #[example(r#"envelope(pattern("blinker"), 1).population()"#, "5")]
    fn envelope(cx: &mut Context, p: &Pattern, n: u64) -> Result<Pattern, Fault> {
        p.envelope(n, &cx.budget)
    }

    /// The cells inside a rectangle, at their original positions.
    ///
    /// The rectangle can also be one map, as in `crop(p, bounds(q))`.
    #[example("pattern { OOOO }.crop(1, 0, 2, 1).cells()", "[[1, 0], [2, 0]]")]
    fn crop(
        cx: &mut Context,
        p: &Pattern,
        x: Arg<&Value>,
        y: Option<IBig>,
        width: Option<UBig>,
        height: Option<UBig>,
    ) -> Result<Pattern> {
        let bounds = match (*x, y, width, height) {
            (_, Some(y), Some(width), Some(height)) => Bounds { x: integer(&x, x.blame)?, y, width, height },
            (Value::Map(map), None, None, None) => rectangle(map, 0, x.blame)?,
            // The bounds of an empty pattern.
            (Value::None, None, None, None) => Bounds::default(),
            _ => return Err(incomplete("`crop` needs `x`, `y`, `width` and `height`, or a map of them", &x)),
        };
        Ok(p.crop(&bounds, &cx.budget)?)
    }

    /// The cells of `p` that are also alive in `q`.
    #[example("intersect(pattern { OO. }, pattern { .OO }).cells()", "[[1, 0]]")]
    fn intersect(cx: &mut Context, p: &Pattern, q: &Pattern) -> Result<Pattern, Fault> {
        p.combine(q, Combine::Intersection, &cx.budget)
    }
);

fn incomplete(message: &str, first: &Arg<&Value>) -> Diagnostic {
    Diagnostic::new(Code::Arguments, message).label(first.place(), first.introduced())
}
