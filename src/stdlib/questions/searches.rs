//! Searches for a pattern with given properties: a period, or a given future.

use gardner_life::search::{self as backtracking, Query};
use gardner_life::symmetry::Symmetry;
use gardner_life::{Pattern, Rule};

use super::{blame, blame_given};
use crate::eval::{Arg, Context};
use crate::source::Result;
use crate::stdlib::life::RuleArgument;
use crate::value::Value;

builtins!(
    /// Finds a still life, oscillator or spaceship that stays in a box for one period, or gives `none`.
    ///
    /// After exactly `period` generations the pattern has moved by `dx` and `dy`. The symmetry is `"C1"`, `"C2"`,
    /// `"C4"`, `"D2|"`, `"D2-"`, `'D2\'`, `"D2/"`, `"D4+"`, `"D4X"` or `"D8"`, about the centre of the box.
    /// `max_population` bounds the smallest phase. With `all: true`, the result is a list of every such pattern.
    #[example("search(4, 4, period: 4, dx: 1, dy: 1).name()", "glider")]
    fn search(
        cx: &mut Context,
        width: Arg<i64>,
        height: Arg<i64>,
        #[named]
        #[default(1)]
        period: Arg<i64>,
        #[named]
        #[default(0)]
        dx: i64,
        #[named]
        #[default(0)]
        dy: i64,
        #[named] rule: Option<Arg<RuleArgument>>,
        #[named]
        #[default("C1")]
        symmetry: Arg<&str>,
        #[named] max_population: Option<u64>,
        #[named]
        #[default(false)]
        all: bool,
    ) -> Result<Value> {
        if let Some(size) = [&width, &height, &period].into_iter().find(|size| size.value < 1) {
            return Err(size.blame.invalid(size.value, "a positive number"));
        }
        let (width, height, period, group) = (*width, *height, *period, symmetry.choose(&Symmetry::NAMED)?);
        if group.needs_square() && width != height {
            let help = format!("{} fits only a square box", group.name());
            return Err(symmetry
                .blame
                .invalid(*symmetry, &format!("a symmetry of a {width}×{height} box"))
                .help(help));
        }
        let query = Query { width, height, period, shift: (dx, dy), symmetry: group, max_population, all };
        let under = rule.as_ref().map(|rule| rule.read(cx)).transpose()?.unwrap_or_else(Rule::life);
        let mut found =
            backtracking::search(&query, &under, &cx.budget).map_err(|it| blame_given(rule.as_ref(), it))?;
        Ok(if all { found.into() } else { found.pop().into() })
    }

    /// A pattern within `p`'s bounds plus the margin that becomes exactly `p` after `generations`, or `none`.
    #[example(r#"let p = pattern("acorn"); predecessor(p).evolve() == p"#, "true")]
    fn predecessor(
        cx: &mut Context,
        p: Arg<&Pattern>,
        #[named]
        #[default(1)]
        margin: u64,
        #[named]
        #[default(1)]
        generations: u64,
    ) -> Result<Option<Pattern>> {
        p.predecessor(generations, margin, &cx.budget).map_err(blame(&p))
    }

    /// Whether nothing at all evolves to `p`'s cells, live and dead, within its bounds: a Garden of Eden.
    #[example(r#"orphan(pattern("glider"))"#, "false")]
    fn orphan(cx: &mut Context, p: Arg<&Pattern>) -> Result<bool> {
        p.is_orphan(&cx.budget).map_err(blame(&p))
    }
);
