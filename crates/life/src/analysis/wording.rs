//! Verdicts, and the arguments for them, in words.

use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, UBig};
use gardner_base::wording::counted;

use super::growth::Growing;
use super::verdict::{Undecided, Verdict};

impl Verdict {
    /// The verdict in a clause, without a capital or a full stop.
    pub fn headline(&self) -> String {
        let kind = self.kind();
        let verb = if self.is_proved() { "is" } else { "looks like" };
        let is = match self.start() {
            Some(start @ 1..) => format!("from generation {start} on, it {verb}"),
            _ => format!("it {verb}"),
        };
        match self {
            Verdict::Extinct { start: 0 } => "it has no cells".to_owned(),
            Verdict::Extinct { start } => {
                format!("it dies out: generation {start} is the first without cells")
            }
            Verdict::Periodic { period, shift, .. } => match kind {
                "still life" => format!("{is} a still life"),
                "oscillator" => format!("{is} an oscillator of period {period}"),
                _ => format!("{is} a spaceship that moves {} {}", way(shift), every(period)),
            },
            Verdict::Settled { .. } => format!("{is} separate objects that never meet again"),
            &Verdict::Growing(Growing { period, shift: (dx, dy), cells, .. }) => {
                let adds = counted(cells.unsigned_abs(), "cell");
                let moving = if kind == "gun" {
                    String::new()
                } else {
                    format!(", and moves {}", way(&(dx.into(), dy.into())))
                };
                format!("{is} a {kind}: {} it adds {adds}{moving}", every(&period.into()))
            }
            Verdict::Unknown(Undecided::Active { time, .. }) => {
                format!("it is still changing at generation {time}")
            }
            Verdict::Unknown(Undecided::Converging { meeting }) => {
                format!("it becomes separate objects, but two of them will touch in generation {meeting}")
            }
            Verdict::Unknown(Undecided::Exploded { time, .. }) => {
                format!("it explodes past the limit on its population by generation {time}")
            }
            Verdict::Unknown(Undecided::TooLarge) => {
                "its cells are too many, or too far apart, to follow".to_owned()
            }
        }
    }

    /// The verdict and its argument, as lines.
    pub fn explanation(&self) -> Vec<String> {
        let mut headline = self.headline() + ".";
        headline[..1].make_ascii_uppercase();
        let argument = match self {
            Verdict::Extinct { .. } => vec!["Proof: nothing is born where nothing lives.".to_owned()],
            Verdict::Periodic { start, period, .. } => {
                let moved = if self.kind() == "spaceship" { ", moved" } else { "" };
                vec![
                    format!("Proof: generation {} is generation {start} again{moved}.", period + start),
                    "The same cells have the same future, so it goes on repeating for ever.".to_owned(),
                ]
            }
            Verdict::Settled { .. } => vec![
                "Proof: each object repeats when it is left alone, in place or along a straight line."
                    .to_owned(),
                "On those courses no two ever disturb each other, so each is left alone for ever.".to_owned(),
            ],
            Verdict::Growing(growing) => growing.argument(),
            Verdict::Unknown(Undecided::TooLarge) => vec!["So its fate is unknown.".to_owned()],
            Verdict::Unknown(
                Undecided::Active { accelerates: true, .. } | Undecided::Exploded { accelerates: true, .. },
            ) => vec![
                "Its population has grown ever faster, as a breeder's or an explosion's does.".to_owned(),
                "`classify` can prove only steady growth, so its fate is unknown.".to_owned(),
            ],
            Verdict::Unknown(doubt) => {
                let limit =
                    if matches!(doubt, Undecided::Exploded { .. }) { "max_population" } else { "limit" };
                vec![format!("So its fate is unknown. With a higher `{limit}:`, `classify` looks further.")]
            }
        };
        [vec![headline], argument].concat()
    }
}

impl Growing {
    fn argument(&self) -> Vec<String> {
        let [first, second] = self.compared;
        let (places, each) = match self.tips {
            1 => ("one place".to_owned(), "That tip"),
            tips => (format!("{tips} places"), "Each such tip"),
        };
        let lead = if self.doubt.is_none() { "Proof" } else { "Seen" };
        let mut lines = vec![
            format!(
                "{lead}: generation {second} repeats generation {first}, but for more cells and a change \
                 in {places}."
            ),
            format!("{each} has only moved on, together with all that is near it."),
        ];
        match self.doubt {
            None => lines.extend([
                "Nothing lies ahead, and nothing that was sent out can come back or meet.".to_owned(),
                format!(
                    "So every further {} generations do the same, and it grows for ever.",
                    second - first
                ),
            ]),
            Some(time) => lines
                .push(format!("This is no proof: from generation {time} on, something may be in the way.")),
        }
        let engine = if self.shift == (0, 0) { "gun" } else { "engine" };
        lines.push(format!("The {engine} itself has period {}.", self.engine_period));
        lines
    }
}

/// A movement, such as `1 cell right and 2 cells up`.
fn way((dx, dy): &(IBig, IBig)) -> String {
    let along = |distance: &IBig, back: &str, forth: &str| {
        let direction = if *distance < IBig::ZERO { back } else { forth };
        (!distance.is_zero()).then(|| format!("{} {direction}", counted(distance.unsigned_abs(), "cell")))
    };
    along(dx, "left", "right").into_iter().chain(along(dy, "up", "down")).collect::<Vec<_>>().join(" and ")
}

fn every(period: &UBig) -> String {
    if period.is_one() { "every generation".to_owned() } else { format!("every {period} generations") }
}
