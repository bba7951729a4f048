//! Moving, turning, cutting and combining patterns.

use dashu_int::{IBig, UBig};

use crate::Fault;
use crate::eval::Context;
use crate::life::{Bounds, Combine, Orientation, Pattern};

type Outcome = Result<Pattern, Fault>;

builtins!(
    /// The pattern moved `dx` cells to the right and `dy` cells down.
    #[example(r#"pattern("glider").evolve(4) == pattern("glider").shift(1, 1)"#, "true")]
    fn shift(cx: &mut Context, p: &Pattern, dx: IBig, dy: IBig) -> Outcome {
        p.shift(&dx, &dy, &cx.budget)
    }

    /// The pattern moved so that its bounds start at (0, 0).
    #[example("pattern { ..OO }.normalize().cells()", "[[0, 0], [1, 0]]")]
    fn normalize(cx: &mut Context, p: &Pattern) -> Outcome {
        p.normalize(&cx.budget)
    }

    /// The pattern after some quarter turns clockwise about the cell (0, 0). Negative turns go the other way.
    #[example("pattern { .OO }.rotate().cells()", "[[0, 1], [0, 2]]")]
    fn rotate(cx: &mut Context, p: &Pattern, #[default(1)] turns: IBig) -> Outcome {
        p.orient(Orientation::turns(turns & 3_u8), &cx.budget)
    }

    /// The pattern with every x negated.
    #[example("pattern { .OO }.flip_x().cells()", "[[-2, 0], [-1, 0]]")]
    fn flip_x(cx: &mut Context, p: &Pattern) -> Outcome {
        p.orient(Orientation::FLIP_X, &cx.budget)
    }

    /// The pattern with every y negated.
    #[example("pattern([[1, 2]]).flip_y().cells()", "[[1, -2]]")]
    fn flip_y(cx: &mut Context, p: &Pattern) -> Outcome {
        p.orient(Orientation::FLIP_Y, &cx.budget)
    }

    /// The pattern with x and y exchanged.
    #[example("pattern([[1, 2]]).transpose().cells()", "[[2, 1]]")]
    fn transpose(cx: &mut Context, p: &Pattern) -> Outcome {
        p.orient(Orientation::TRANSPOSE, &cx.budget)
    }

    /// One normalized form for all eight orientations of the pattern.
    #[example(r#"pattern("boat").canonical() == pattern("boat").rotate().canonical()"#, "true")]
    fn canonical(cx: &mut Context, p: &Pattern) -> Outcome {
        p.canonical(&cx.budget)
    }

    /// The cells inside a rectangle, where they stand.
    #[example("pattern { OOOO }.crop(1, 0, 2, 1).cells()", "[[1, 0], [2, 0]]")]
    fn crop(cx: &mut Context, p: &Pattern, x: IBig, y: IBig, width: UBig, height: UBig) -> Outcome {
        p.crop(&Bounds { x, y, width, height }, &cx.budget)
    }

    /// The cells of `p` that are also alive in `q`.
    #[example("intersect(pattern { OO. }, pattern { .OO }).cells()", "[[1, 0]]")]
    fn intersect(cx: &mut Context, p: &Pattern, q: &Pattern) -> Outcome {
        p.combine(q, Combine::Intersection, &cx.budget)
    }

    /// The cells that are alive in just one of the patterns.
    #[example("xor(pattern { OO. }, pattern { .OO }).cells()", "[[0, 0], [2, 0]]")]
    fn xor(cx: &mut Context, p: &Pattern, q: &Pattern) -> Outcome {
        p.combine(q, Combine::Xor, &cx.budget)
    }
);
