//! Catagolue's random soups, one at a time and in bulk.

use dashu_int::IBig;
use gardner_base::Fault;
use gardner_life::analysis::{Haul, Limits, SoupSearch, SoupSymmetry};
use gardner_life::{Pattern, Rule};

use super::{blame, counts};
use crate::eval::{Arg, Context};
use crate::source::{Diagnostic, Result};
use crate::stdlib::life::RuleArgument;
use crate::value::{Map, Value, json};

builtins!(
    /// Catagolue's soup for a seed. By default it is 16×16: the seed's SHA-256, two bytes a row.
    ///
    /// The symmetries are Catagolue's, such as `"C2_4"`, `"D2_+1"`, `"D8_1"` and `"1x256"`.
    #[example(r#"hashsoup("k_test0").population()"#, "131")]
    fn hashsoup(
        cx: &mut Context,
        text: &str,
        #[named(default = "C1")] symmetry: Arg<&str>,
        #[named] rule: Option<RuleArgument>,
    ) -> Result<Pattern> {
        let soup = Pattern::hashsoup(text, symmetry.choose(&SoupSymmetry::NAMED)?, &cx.budget)?;
        Ok(soup.under(RuleArgument::or_life(rule, cx)?, &cx.budget)?)
    }

    /// The census of `hashsoup(prefix + str(i))` over a range, as `{soups, census, samples, unsettled}`.
    ///
    /// `samples` has the first seed for each object, or with `samples: n` a list of the first `n`. `unsettled` has
    /// the seeds that did not settle within `limit` and `max_population`, which are as for `classify`.
    /// `longest: n` adds the `n` longest-lived soups. `growth: true` counts guns and puffers by their `yl` codes.
    ///
    /// The search uses every core. If it is interrupted, it prints the results so far as JSON.
    #[example(r#"soup_search("k_test", 0..10).census.xq4_153"#, "14")]
    fn soup_search(
        cx: &mut Context,
        prefix: &str,
        range: Arg<&Value>,
        #[named] rule: Option<Arg<RuleArgument>>,
        #[named(default = "C1")] symmetry: Arg<&str>,
        #[named(default = 100_000)] limit: u64,
        #[named(default = 100_000)] max_population: u64,
        #[named] longest: Option<usize>,
        #[named] samples: Option<usize>,
        #[named(default = false)] growth: bool,
    ) -> Result<Map> {
        let Value::Range(numbers) = range.value else {
            return Err(range.blame.mismatch(&range, "a range of integers"));
        };
        let too_long = |_| range.blame.invalid(range.value.clone(), "fewer than 2^64 numbers");
        let (first, soups) = (&numbers.start, u64::try_from(numbers.len()).map_err(too_long)?);
        let seed = |number: u64| format!("{prefix}{}", first + number);
        let search = SoupSearch {
            soups,
            seed: &seed,
            symmetry: symmetry.choose(&SoupSymmetry::NAMED)?,
            limits: Limits { generations: limit, population: max_population },
            longest: longest.unwrap_or(0),
            samples: samples.unwrap_or(1),
            growth,
        };
        let under = rule.as_ref().map(|rule| rule.read(cx)).transpose()?.unwrap_or_else(Rule::life);
        let blamed = |fault: Fault| match &rule {
            Some(rule) => blame(rule)(fault),
            None => fault.into(),
        };
        let (haul, stop) = search.run(&under, &cx.budget).map_err(blamed)?;
        let mut fields = fields(&haul, seed, samples.is_some());
        fields.extend(longest.map(|_| ("longest", lifespans(&haul, seed).into())));
        match stop {
            None => Ok(Map::record(fields)),
            Some(stop) if haul.soups == 0 => Err(stop.into()),
            Some(stop) => {
                Err(print_partial(cx, fields, [first, &(first + haul.soups), &(first + soups)], stop.into())?)
            }
        }
    }
);

type Fields = Vec<(&'static str, Value)>;

fn fields(haul: &Haul, seed: impl Fn(u64) -> String, lists_samples: bool) -> Fields {
    let census = haul.census();
    let seeds = |soups: &[u64]| soups.iter().map(|&soup| seed(soup)).collect::<Vec<_>>();
    let samples = census.iter().map(|(code, _)| {
        let mut seeds = seeds(haul.samples(code));
        (&code[..], if lists_samples { seeds.into() } else { seeds.pop().into() })
    });
    vec![
        ("soups", haul.soups.into()),
        ("census", counts(&census).into()),
        ("samples", Map::record(samples).into()),
        ("unsettled", seeds(&haul.unsettled).into()),
    ]
}

fn lifespans(haul: &Haul, seed: impl Fn(u64) -> String) -> Vec<Map> {
    let record = Map::records(["seed", "lifespan"]);
    haul.longest.iter().map(|&(soup, lifespan)| record([seed(soup).into(), lifespan.into()])).collect()
}

/// Prints what a search found before it was stopped at `next`, and gives the error to end it with.
fn print_partial(
    cx: &mut Context,
    mut fields: Fields,
    [first, next, end]: [&IBig; 3],
    why: Fault,
) -> Result<Diagnostic> {
    fields.insert(0, ("range", format!("{first}..{next}").into()));
    let line = json::write(&Map::record(fields).into(), &cx.budget.apart())?;
    cx.print_line(line)?;
    Ok(why
        .help(format!("the results for {first}..{next} were printed; search {next}..{end} for the rest"))
        .into())
}
