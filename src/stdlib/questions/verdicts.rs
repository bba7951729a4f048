//! What a pattern becomes, and the statistics of one that repeats.

use gardner_life::analysis::Limits;
use gardner_life::{Pattern, names};

use super::blame;
use crate::eval::{Arg, Context};
use crate::source::Result;
use crate::value::Map;

builtins!(
    /// What a pattern becomes, as `{kind, start, period, dx, dy, growth, proved}`.
    ///
    /// The kind is `"extinct"`, `"still life"`, `"oscillator"`, `"spaceship"`, `"settled"`, `"gun"`,
    /// `"puffer"` or `"unknown"`. It follows the pattern for at most `limit` generations, and stops early
    /// past `max_population` cells, or twice the pattern's own if that is more.
    #[example(r#"let v = classify(pattern("r-pentomino")); [v.kind, v.start]"#, r#"["settled", 1103]"#)]
    fn classify(
        cx: &mut Context,
        p: Arg<&Pattern>,
        #[named(default = 100_000)] limit: u64,
        #[named(default = 100_000)] max_population: u64,
    ) -> Result<Map> {
        let limits = Limits { generations: limit, population: max_population };
        let verdict = p.classify(limits, &cx.budget).map_err(blame(&p))?;
        let (period, shift) = verdict.motion().unzip();
        let (dx, dy) = shift.unzip();
        Ok(Map::record([
            ("kind", verdict.kind().into()),
            ("start", verdict.start().into()),
            ("period", period.into()),
            ("dx", dx.into()),
            ("dy", dy.into()),
            ("growth", verdict.growth().into()),
            ("proved", verdict.is_proved().into()),
        ]))
    }

    /// The statistics of a still life, oscillator or spaceship, as LifeWiki defines them.
    ///
    /// The fields are `kind`, `period`, `dx`, `dy`, `speed`, `mod`, `heat`, `volatility`, `strict_volatility`,
    /// `min_population`, `max_population`, `symmetry`, `min_rule`, `max_rule`, `code` and `name`. A field that
    /// does not apply is `none`.
    #[example(
        r#"let it = identify(pattern("glider")); [it.speed, it.mod, it.heat]"#,
        r#"["c/4 diagonal", 2, 4.0]"#
    )]
    fn identify(cx: &mut Context, p: Arg<&Pattern>) -> Result<Map> {
        let (kind, it) = p.identify(&cx.budget).map_err(blame(&p))?;
        let volatility = |index: usize| it.volatility.map(|both| both[index]).into();
        let rule = |index: usize| it.rules.as_ref().map(|both| both[index].to_string()).into();
        Ok(Map::record([
            ("kind", kind.into()),
            ("period", it.period.into()),
            ("dx", it.shift.0.into()),
            ("dy", it.shift.1.into()),
            ("speed", it.speed().into()),
            ("mod", it.modulus.into()),
            ("heat", it.heat.into()),
            ("volatility", volatility(0)),
            ("strict_volatility", volatility(1)),
            ("min_population", it.populations[0].into()),
            ("max_population", it.populations[1].into()),
            ("symmetry", it.symmetry.name().into()),
            ("min_rule", rule(0)),
            ("max_rule", rule(1)),
            ("code", it.code.as_deref().into()),
            ("name", it.code.as_deref().and_then(names::name_of).into()),
        ]))
    }

    /// The least and greatest isotropic rules under which `p` runs the same for `n` generations, as `{min, max}`.
    #[example(r#"str(rule_range(pattern("glider"), 4).min)"#, "B3aijn/S2ae3jnr")]
    fn rule_range(cx: &mut Context, p: Arg<&Pattern>, n: u64) -> Result<Map> {
        let [min, max] = p.rule_range(n, &cx.budget).map_err(blame(&p))?;
        Ok(Map::record([("min", min.into()), ("max", max.into())]))
    }
);
