//! Making patterns: from text, from cells and at random.

use dashu_int::{IBig, UBig};
use gardner_base::{Budget, Code};
use gardner_life::format::default_origin;
use gardner_life::{Builder, Counts, Pattern, Rule};

use super::RuleArgument;
use super::reading::read_pattern;
use super::rules::put_under;
use crate::eval::{Arg, Blame, Context};
use crate::source::{Diagnostic, Result};
use crate::stdlib::random::Generator;
use crate::value::Value;

/// A soup's density is rounded to this many binary places.
const DENSITY_PLACES: u32 = 32;

builtins!(
    /// Makes a pattern from a text or from a list of cells.
    ///
    /// The text is a picture, RLE or any other format that `load` reads, an apgcode or a common name. A cell is
    /// `[x, y]` or `[x, y, state]`. `rule` overrides any rule in the text. Without `rule`, a list with states above 1
    /// gets Life as a Generations rule with enough states.
    #[example(r#"pattern("glider") == pattern([[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]])"#, "true")]
    fn pattern(cx: &mut Context, x: Arg<&Value>, #[named] rule: Option<RuleArgument>) -> Result<Pattern> {
        let rule = rule.map(|rule| rule.read(cx)).transpose()?;
        match (x.value, rule) {
            (Value::Text(text), rule) => read_pattern(&text.place(), rule.as_ref(), cx),
            (Value::List(cells), rule) => from_cells(cells, rule, x.blame, &cx.budget),
            (Value::Pattern(pattern), Some(rule)) => put_under(pattern, rule, &cx.budget),
            (Value::Pattern(pattern), None) => Ok(pattern.clone()),
            (other, _) => Err(x.blame.mismatch(other, "a string or a list of cells")),
        }
    }

    /// A rectangle of random cells. The script's seed determines them.
    ///
    /// It starts at (0, 0), or is centred on a bounded grid.
    #[example("soup(16, 16, density: 1).population()", "256")]
    fn soup(
        cx: &mut Context,
        width: u64,
        height: u64,
        #[named(default = 0.5)] density: Arg<f64>,
        #[named] rule: Option<RuleArgument>,
    ) -> Result<Pattern> {
        density.require((0.0..=1.0).contains(&*density), "a number from 0 to 1")?;
        let (rule, budget) = (RuleArgument::or_life(rule, cx)?, cx.budget.clone());
        check_room(width, height, &rule)?;
        let share = libm::round(libm::ldexp(*density, DENSITY_PLACES as i32)) as u64;
        if share == 0 || width == 0 {
            return Ok(Pattern::empty(rule));
        }
        // A tile is 64 words, and is copied once when the pattern is finished.
        let tiles = width.div_ceil(64).saturating_mul(height.div_ceil(64));
        budget.reserve(tiles.saturating_mul(2 * 64 * 8))?;
        let (mut builder, generator) = (Builder::new(&budget), cx.kept::<Generator>());
        for (x, y) in (0..height).flat_map(|y| (0..width).step_by(64).map(move |x| (x, y))) {
            let inside = u64::MAX >> (64 - (width - x).min(64));
            builder.word(x as i64, y as i64, 0, random_cells(generator, share) & inside)?;
        }
        let origin = default_origin(rule.grid(), (width, height));
        Ok(builder.finish(rule, origin)?)
    }
);

fn check_room(width: u64, height: u64, rule: &Rule) -> Result<()> {
    for (length, side, way) in [(width, rule.grid().width, "wide"), (height, rule.grid().height, "high")] {
        if side != 0 && length > u64::from(side) {
            let message = format!("a {width}×{height} soup is larger than the grid of {rule}");
            return Err(Diagnostic::new(Code::OffGrid, message).help(format!("this grid is {side} {way}")));
        }
    }
    Ok(())
}

/// Sixty-four cells, each alive with a chance of `share` in 2^[`DENSITY_PLACES`].
fn random_cells(generator: &mut Generator, share: u64) -> u64 {
    let certain = if share >> DENSITY_PLACES == 0 { 0 } else { u64::MAX };
    // From the last binary place up: a 0 halves the chance so far, and a 1 also adds a half.
    (share.trailing_zeros()..DENSITY_PLACES).fold(certain, |cells, place| match share >> place & 1 {
        0 => cells & generator.word(),
        _ => cells | generator.word(),
    })
}

fn from_cells(cells: &[Value], rule: Option<Rule>, blame: Blame<'_>, budget: &Budget) -> Result<Pattern> {
    let (mut builder, mut highest) = (Builder::new(budget), 1);
    for item in cells {
        let (x, y, state) = cell(item).ok_or_else(|| {
            let error = blame.invalid(item.clone(), "cells that are `[x, y]` or `[x, y, state]`");
            error.help(
                "x and y are integers, and a state is from 1 to 255\n\
                 rows of cells go in a picture, such as `pattern(\".O.\\n..O\\nOOO\")`",
            )
        })?;
        match (i64::try_from(&x), i64::try_from(&y)) {
            (Ok(x), Ok(y)) => builder.run(x, y, 1, state)?,
            _ => builder.far_run(&x, &y, &UBig::ONE, state)?,
        }
        highest = highest.max(state);
    }
    let rule = match rule {
        Some(rule) => rule,
        None if highest == 1 => Rule::life(),
        None => Rule::totalistic(&Counts::life(), u32::from(highest) + 1)?,
    };
    Ok(builder.finish(rule, Default::default())?)
}

fn cell(item: &Value) -> Option<(IBig, IBig, u8)> {
    let Value::List(numbers) = item else { return None };
    match &numbers[..] {
        [x, y] => Some((x.to_integer()?, y.to_integer()?, 1)),
        [x, y, state] => {
            // A state of 0 most likely means that the list is the rows of a picture.
            let state = u8::try_from(state.to_i64()?).ok().filter(|&state| state != 0)?;
            Some((x.to_integer()?, y.to_integer()?, state))
        }
        _ => None,
    }
}
