//! Searches for a pattern with given properties: a period, or a given future.

use gardner_base::{Budget, Code, Fault};
use gardner_life::search::{self as backtracking, Query, SearchSymmetry, Wanted};
use gardner_life::{Bounds, Pattern, Rule};

use super::blame;
use crate::eval::{Arg, Context};
use crate::source::{Diagnostic, Result};
use crate::stdlib::life::RuleArgument;
use crate::value::Value;

builtins!(
    /// Finds a still life, oscillator or spaceship that stays in a box for one period, or gives `none`.
    ///
    /// After exactly `period` generations the pattern has moved by `dx` and `dy`. The symmetry is `"C1"`, `"C2"`,
    /// `"C4"`, `"D2|"`, `"D2-"`, `'D2\'`, `"D2/"`, `"D4+"`, `"D4X"` or `"D8"`, about the centre of the box.
    /// `"gutter"` is `"D2|"` with an empty middle column. `"glide"` gives the mirror image after half the period.
    /// The cells of `on` are alive in generation 0, and those of `off` dead.
    /// `max_population` bounds the smallest phase.
    ///
    /// With `all: true`, the result is a list of every such pattern, or with `distinct: true` of one for each apgcode.
    /// If that search is stopped, it prints what it has found.
    #[example("search(4, 4, period: 4, dx: 1, dy: 1).name()", "glider")]
    fn search(
        cx: &mut Context,
        width: Arg<i64>,
        height: Arg<i64>,
        #[named(default = 1)] period: Arg<i64>,
        #[named(default = 0)] dx: Arg<i64>,
        #[named(default = 0)] dy: Arg<i64>,
        #[named] rule: Option<Arg<RuleArgument>>,
        #[named(default = "C1")] symmetry: Arg<&str>,
        #[named] max_population: Option<u64>,
        #[named(default = false)] all: bool,
        #[named] on: Option<Arg<&Pattern>>,
        #[named] off: Option<Arg<&Pattern>>,
        #[named(default = false)] distinct: bool,
    ) -> Result<Value> {
        for size in [&width, &height, &period] {
            size.require(size.value > 0, "a positive number")?;
        }
        let kind = symmetry.choose(&SearchSymmetry::NAMED)?;
        if kind.of_each_phase().needs_square() && *width != *height {
            let help = format!("{} fits only a square box", kind.of_each_phase().name());
            let wanted = format!("a symmetry of a {}×{} box", *width, *height);
            return Err(symmetry.blame.invalid(*symmetry, &wanted).help(help));
        }
        check_mirror(kind, &width, &period, [&dx, &dy])?;
        let [across, down] = [&width, &height].map(|side| side.unsigned_abs().into());
        let area = Bounds { width: across, height: down, ..Bounds::default() };
        let query = Query {
            width: *width,
            height: *height,
            period: *period,
            shift: (*dx, *dy),
            symmetry: kind,
            max_population,
            on: on.as_ref().map_or(Ok(Vec::new()), |on| live_cells(on, &area, &cx.budget))?,
            off: off.as_ref().map_or(Ok(Vec::new()), |off| cells_within(off, &area, &cx.budget))?,
            wanted: match (all, distinct) {
                (false, _) => Wanted::One,
                (true, true) => Wanted::Distinct,
                (true, false) => Wanted::All,
            },
        };
        let known = on.iter().chain(&off).find(|known| !known.is_empty());
        let under = match &rule {
            Some(rule) => rule.read(cx)?,
            None => known.map_or_else(Rule::life, |known| known.rule().clone()),
        };
        let blamed = |fault| match (&rule, known) {
            (Some(rule), _) => blame(rule)(fault),
            (None, Some(known)) => blame(known)(fault),
            (None, None) => fault.into(),
        };
        let (mut found, stop) = backtracking::search(&query, &under, &cx.budget).map_err(blamed)?;
        match stop {
            Some(why) => Err(print_partial(cx, &found, why)?),
            None => Ok(if all { found.into() } else { found.pop().into() }),
        }
    }

    /// A pattern within `p`'s bounds plus the margin that becomes exactly `p` after `generations`, or `none`.
    #[example(r#"let p = pattern("acorn"); predecessor(p).evolve() == p"#, "true")]
    fn predecessor(
        cx: &mut Context,
        p: Arg<&Pattern>,
        #[named(default = 1)] margin: u64,
        #[named(default = 1)] generations: u64,
    ) -> Result<Option<Pattern>> {
        p.predecessor(generations, margin, &cx.budget).map_err(blame(&p))
    }

    /// Whether nothing at all evolves to `p`'s cells, live and dead, within its bounds: a Garden of Eden.
    #[example(r#"orphan(pattern("glider"))"#, "false")]
    fn orphan(cx: &mut Context, p: Arg<&Pattern>) -> Result<bool> {
        p.is_orphan(&cx.budget).map_err(blame(&p))
    }
);

/// Refuses the sizes that a gutter or a glide cannot have.
fn check_mirror(
    kind: SearchSymmetry,
    width: &Arg<i64>,
    period: &Arg<i64>,
    [dx, dy]: [&Arg<i64>; 2],
) -> Result<()> {
    let halfway = "a glide is complete after half the period, and has then moved by half of `dy`";
    let (number, wanted, help) = match kind {
        SearchSymmetry::Gutter if width.value % 2 == 0 => {
            (width, "an odd number", "a gutter is the middle column")
        }
        SearchSymmetry::Glide if period.value % 2 != 0 => (period, "an even number", halfway),
        SearchSymmetry::Glide if dx.value != 0 => {
            (dx, "0", "a glide moves along the vertical axis: use `dy`")
        }
        SearchSymmetry::Glide if dy.value % 2 != 0 => (dy, "an even number", halfway),
        _ => return Ok(()),
    };
    Err(number.blame.invalid(number.value, wanted).help(help))
}

/// The cells that must be alive. It is an error unless they are all in the box.
fn live_cells(on: &Arg<&Pattern>, area: &Bounds, budget: &Budget) -> Result<Vec<(i64, i64)>> {
    if let Some(Bounds { x, y, width, height }) = on.bounds().filter(|bounds| area.hull(bounds) != *area) {
        let message =
            format!("the cells of `on` must be in the {}×{} box at (0, 0)", area.width, area.height);
        return Err(Diagnostic::new(Code::InvalidValue, message)
            .label(on.place(), format!("this is {width}×{height} at ({x}, {y})"))
            .help("move them with `normalize` and `shift`, or make the box larger"));
    }
    cells_within(on, area, budget)
}

fn cells_within(pattern: &Pattern, area: &Bounds, budget: &Budget) -> Result<Vec<(i64, i64)>> {
    let inside = pattern.crop(area, budget)?;
    let bytes = inside.population() * size_of::<(i64, i64)>();
    budget.reserve(bytes.try_into().unwrap_or(u64::MAX))?;
    Ok(inside.cells().into_iter().flatten().map(|(x, y, _)| (x, y)).collect())
}

/// Prints what a search found before it was stopped, and gives the error to end it with.
fn print_partial(cx: &mut Context, found: &[Pattern], why: Fault) -> Result<Diagnostic> {
    // The script's own limits have been reached, and one line takes next to nothing.
    let unlimited = Budget::default().with_memory(u64::MAX);
    for pattern in found {
        cx.print_line(pattern.source(&unlimited)?)?;
    }
    Ok(match found.len() {
        0 => why.into(),
        count => why
            .help(format!("the search was not complete; what it had found was printed, {count} in all"))
            .into(),
    })
}
