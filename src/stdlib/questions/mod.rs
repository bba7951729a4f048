//! Questions about Life: what a pattern becomes, what it is made of, and whether it has a past.

use super::life::RuleArgument;
use crate::code::Code;
use crate::eval::{Arg, Builtin, Context};
use crate::life::analysis::{self, Census, Limits, Verdict};
use crate::life::{Pattern, Rule, names};
use crate::source::{Diagnostic, Result};
use crate::value::{Map, Value};
use crate::{Budget, Fault};

pub(super) const TABLES: &[&[Builtin]] = &[BUILTINS];

/// How many kinds of object `explain` lists.
const LISTED: usize = 12;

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
        #[named]
        #[default(100_000)]
        limit: u64,
        #[named]
        #[default(100_000)]
        max_population: u64,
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

    /// Runs a pattern until it settles, and counts its objects by apgcode, the commonest first.
    #[example(r#"census(pattern("pi-heptomino"))"#, "{xs4_33: 6, xp2_7: 5, xs8_6996: 2}")]
    fn census(cx: &mut Context, p: Arg<&Pattern>) -> Result<Map> {
        Ok(counts(&p.census(&cx.budget).map_err(blame(&p))?))
    }

    /// Catagolue's code for a still life, oscillator or spaceship, in whichever phase and orientation.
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

    /// Each `[dx, dy]` at which `q`, shifted so, stands in `p` with dead cells all round it.
    #[example(r#"matches(pattern("gosper gun"), pattern("block"))"#, "[[34, 2], [0, 4]]")]
    fn matches(cx: &mut Context, p: Arg<&Pattern>, q: Arg<&Pattern>) -> Result<Vec<Value>> {
        if q.is_empty() {
            return Err(q.blame.invalid(q.value.clone(), "a pattern with cells"));
        }
        let shifts = p.matches(&q, &cx.budget).map_err(blame(&p))?;
        Ok(shifts.into_iter().map(|(dx, dy)| [dx, dy].into()).collect())
    }

    /// Catagolue's 16×16 soup for a seed: its SHA-256, two bytes a row.
    #[example(r#"hashsoup("k_test0").population()"#, "131")]
    fn hashsoup(text: &str) -> Pattern {
        Pattern::hashsoup(text)
    }

    /// The census of `hashsoup(prefix + str(i))` over a range, as `{soups, census, samples, unsettled}`.
    ///
    /// `samples` has the first seed for each object, and `unsettled` the seeds that did not settle. The
    /// search uses every core, and the results of disjoint ranges add up.
    #[example(r#"soup_search("k_test", 0..10).census.xq4_153"#, "14")]
    fn soup_search(
        cx: &mut Context,
        prefix: &str,
        range: Arg<&Value>,
        #[named] rule: Option<Arg<RuleArgument>>,
    ) -> Result<Map> {
        let Value::Range(numbers) = range.value else {
            return Err(range.blame.mismatch(&range, "a range of integers"));
        };
        let too_long = |_| range.blame.invalid(range.value.clone(), "fewer than 2^64 numbers");
        let (first, soups) = (&numbers.start, u64::try_from(numbers.len()).map_err(too_long)?);
        let seed = |number: u64| format!("{prefix}{}", first + number);
        let under = rule.as_ref().map(|rule| rule.read(cx)).transpose()?;
        let haul = analysis::soup_search(soups, seed, &under.unwrap_or_else(Rule::life), &cx.budget)
            .map_err(|fault| if let Some(rule) = &rule { blame(rule)(fault) } else { fault.into() })?;
        let samples =
            haul.census.iter().zip(haul.samples).map(|((code, _), soup)| (&code[..], seed(soup).into()));
        Ok(Map::record([
            ("soups", soups.into()),
            ("census", counts(&haul.census).into()),
            ("samples", Map::record(samples).into()),
            ("unsettled", haul.unsettled.into_iter().map(seed).collect::<Vec<_>>().into()),
        ]))
    }

    /// A pattern within `p`'s bounds plus the margin that evolves to exactly `p`, or `none`.
    #[example(r#"let p = pattern("acorn"); predecessor(p).evolve() == p"#, "true")]
    fn predecessor(
        cx: &mut Context,
        p: Arg<&Pattern>,
        #[named]
        #[default(1)]
        margin: u64,
    ) -> Result<Option<Pattern>> {
        p.predecessor(margin, &cx.budget).map_err(blame(&p))
    }

    /// Whether nothing at all evolves to `p`'s cells, live and dead, within its bounds: a Garden of Eden.
    #[example(r#"orphan(pattern("glider"))"#, "false")]
    fn orphan(cx: &mut Context, p: Arg<&Pattern>) -> Result<bool> {
        p.is_orphan(&cx.budget).map_err(blame(&p))
    }
);

/// The verdict on a pattern, its argument, and what it settles into.
pub(super) fn explain(pattern: &Pattern, budget: &Budget) -> Result<String> {
    let verdict = pattern.classify(Limits::DEFAULT, budget)?;
    let mut lines = verdict.explanation();
    if matches!(verdict, Verdict::Periodic { .. } | Verdict::Settled { .. }) && pattern.has_apgcodes() {
        let census = pattern.census(budget)?;
        let width = census.first().map_or(0, |(_, count)| count.to_string().len());
        let line = |(code, count): &(String, u64)| match names::name_of(code) {
            Some(name) => format!("  {count:width$} × {name} ({code})"),
            None => format!("  {count:width$} × {}", abridged(code)),
        };
        lines.push("Its objects:".to_owned());
        lines.extend(census.iter().take(LISTED).map(line));
        lines.extend((census.len() > LISTED).then(|| "  and more, which `census` lists".to_owned()));
    }
    Ok(lines.join("\n"))
}

/// An apgcode, cut short if it would not fit on a line.
fn abridged(code: &str) -> String {
    if code.len() > 64 { format!("{}…", &code[..60]) } else { code.to_owned() }
}

fn counts(census: &Census) -> Map {
    Map::record(census.iter().map(|(code, count)| (&code[..], (*count).into())))
}

/// Points a refusal at the argument that caused it. A limit is the whole call's doing.
fn blame<T>(argument: &Arg<T>) -> impl Fn(Fault) -> Diagnostic {
    move |fault| {
        let label = match fault.kind() {
            Code::Unsupported => "the rule comes from here",
            Code::Unsettled | Code::NotPeriodic => "this pattern",
            _ => return fault.into(),
        };
        Diagnostic::from(fault).label(argument.place(), label)
    }
}
