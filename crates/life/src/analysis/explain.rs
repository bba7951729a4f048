//! All that can be said about a pattern with a bounded amount of work, as text.

use gardner_base::{Budget, Fault, Stop};

use super::ash::Separator;
use super::census::{Census, census};
use super::identify::Identity;
use super::simulate::{Quota, Simulator};
use super::stabilise::{Limits, stabilise};
use super::subject::{Subject, needs_plane_or_finite_grid};
use super::verdict::{Undecided, Verdict};
use crate::flat::Placed;
use crate::{Pattern, names};

/// A few seconds of work.
const WORK: u64 = 12_000_000;

/// How many kinds of object are listed.
const LISTED: usize = 12;

impl Pattern {
    /// The verdict and its proof, the objects, and the statistics of a pattern that repeats.
    pub fn explanation(&self, budget: &Budget) -> Result<String, Fault> {
        self.explain_within(WORK, budget)
    }

    pub(super) fn explain_within(&self, work: u64, budget: &Budget) -> Result<String, Fault> {
        needs_plane_or_finite_grid("explain", self.rule())?;
        let (subject, quota) = (Subject::new(self, budget)?, Quota::new(work));
        let Some(origin) = subject.cells()? else {
            return Ok(Verdict::Unknown(Undecided::TooLarge).explanation().join("\n"));
        };
        let mut report =
            Report { lines: Vec::new(), pending: ("what it becomes and what it is made of", "classify") };
        match report.write(&origin, self.has_apgcodes(), Simulator { quota: Some(&quota), ..subject.sim() }) {
            Err(Stop::Time) if quota.is_spent() => report.cut_short(&origin),
            outcome => outcome?,
        }
        Ok(report.lines.join("\n"))
    }
}

struct Report {
    lines: Vec<String>,
    /// What is being worked out, and the function that does so without a quota.
    pending: (&'static str, &'static str),
}

impl Report {
    fn write(&mut self, origin: &Placed, has_apgcodes: bool, sim: Simulator<'_>) -> Result<(), Stop> {
        let run = stabilise(origin, Limits::DEFAULT, &mut Separator::new(sim))?;
        let verdict = Verdict::of(&run, origin, sim)?;
        self.lines = verdict.explanation();
        self.pending = ("its objects and statistics", "census");
        if has_apgcodes && let Some(objects) = run.fate.objects(sim)?.filter(|objects| !objects.is_empty()) {
            self.list_objects(&census(&objects, sim)?);
        }
        self.pending = ("its statistics", "identify");
        if let Some((start, cycle)) = verdict.start().zip(verdict.cycle()) {
            self.list_statistics(&Identity::of(&sim.advance(origin, 0, start)?, start, cycle, sim)?);
        }
        Ok(())
    }

    fn cut_short(&mut self, origin: &Placed) {
        let (flat, (what, function)) = (&origin.flat, self.pending);
        if self.lines.is_empty() {
            self.lines.push(format!(
                "It has {} cells in a box of {}×{}.",
                flat.population(),
                flat.width(),
                flat.height()
            ));
        }
        self.lines.push(format!("Left out: {what}, which would take more work than `explain` allows."));
        self.lines.push(format!("`{function}` has no such limit, but may take very long."));
    }

    fn list_objects(&mut self, census: &Census) {
        let width = census.first().map_or(0, |(_, count)| count.to_string().len());
        self.lines.push("Its objects:".to_owned());
        self.lines.extend(
            census.iter().take(LISTED).map(|(code, count)| format!("  {count:width$} × {}", label(code))),
        );
        self.lines.extend((census.len() > LISTED).then(|| "  and more, which `census` lists".to_owned()));
    }

    fn list_statistics(&mut self, identity: &Identity) {
        let rounded = |number: f64| (number * 100.0).round() / 100.0;
        let changes = identity.heat > 0.0;
        let population = match identity.populations {
            [least, most] if least == most => least.to_string(),
            [least, most] => format!("{least} to {most}"),
        };
        let volatility =
            |[plain, strict]: [f64; 2]| format!("{} (strict {})", rounded(plain), rounded(strict));
        let rows = [
            ("population", Some(population)),
            ("speed", identity.speed()),
            ("mod", changes.then(|| identity.modulus.to_string())),
            ("heat", changes.then(|| rounded(identity.heat).to_string())),
            ("volatility", identity.volatility.filter(|_| changes).map(volatility)),
            ("symmetry", Some(identity.symmetry.name().to_owned())),
            ("rules", identity.rules.as_ref().map(|[least, most]| format!("{least} to {most}"))),
            ("apgcode", identity.code.as_deref().map(label)),
        ];
        self.lines.push("Its statistics:".to_owned());
        self.lines
            .extend(rows.into_iter().filter_map(|(name, value)| Some(format!("  {name:10}  {}", value?))));
    }
}

/// An apgcode with its name, or else cut short if it would not fit on a line.
fn label(code: &str) -> String {
    match names::name_of(code) {
        Some(name) => format!("{name} ({code})"),
        None if code.len() > 64 => format!("{}…", &code[..60]),
        None => code.to_owned(),
    }
}
