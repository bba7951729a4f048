//! What a pattern is made of, and what its parts are called.

use gardner_life::analysis::Limits;
use gardner_life::{Pattern, names};

use super::{blame, counts};
use crate::eval::{Arg, Context};
use crate::source::Result;
use crate::value::{Map, Value};

builtins!(
    /// Runs a pattern until it settles, and counts its objects by apgcode, the commonest first.
    ///
    /// It is an error if the pattern does not settle within the limits, which are as for `classify`.
    #[example(r#"census(pattern("pi-heptomino"))"#, "{xs4_33: 6, xp2_7: 5, xs8_6996: 2}")]
    fn census(
        cx: &mut Context,
        p: Arg<&Pattern>,
        #[named(default = 100_000)] limit: u64,
        #[named(default = 100_000)] max_population: u64,
    ) -> Result<Map> {
        let limits = Limits { generations: limit, population: max_population };
        Ok(counts(&p.census(limits, &cx.budget).map_err(blame(&p))?))
    }

    /// The objects that `census` counts, as a list of `{code, name, pattern, period, dx, dy}`.
    ///
    /// Each pattern is where it is in generation `classify(p).start`. They are ordered by first cell, row by row.
    #[example(
        r#"objects(pattern("bi-block")).map(o => [o.name, o.pattern.bounds().x])"#,
        r#"[["block", 0], ["block", 3]]"#
    )]
    fn objects(
        cx: &mut Context,
        p: Arg<&Pattern>,
        #[named(default = 100_000)] limit: u64,
        #[named(default = 100_000)] max_population: u64,
    ) -> Result<Vec<Map>> {
        let record = Map::records(["code", "name", "pattern", "period", "dx", "dy"]);
        let limits = Limits { generations: limit, population: max_population };
        let objects = p.objects(limits, &cx.budget).map_err(blame(&p))?.into_iter().map(|it| {
            let (name, (dx, dy)) = (names::name_of(&it.code), it.shift);
            record([it.code.into(), name.into(), it.pattern.into(), it.period.into(), dx.into(), dy.into()])
        });
        Ok(objects.collect())
    }

    /// Catagolue's code for a still life, oscillator or spaceship, the same in every phase and orientation.
    #[example(r#"apgcode(pattern("glider"))"#, "xq4_153")]
    fn apgcode(cx: &mut Context, p: Arg<&Pattern>) -> Result<String> {
        p.apgcode(&cx.budget).map_err(blame(&p))
    }

    /// The common name of a pattern or an apgcode, or `none`.
    #[example(r#"[name(pattern { OOO }), name("xs4_33")]"#, r#"["blinker", "block"]"#)]
    fn name(cx: &mut Context, p: Arg<&Value>) -> Result<Option<&'static str>> {
        match p.value {
            Value::Pattern(pattern) => Ok(pattern.name(&cx.budget)?),
            Value::Text(code) => Ok(names::name_of(code.trim())),
            other => Err(p.blame.mismatch(other, "a pattern or an apgcode")),
        }
    }
);
