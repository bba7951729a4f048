//! What a pattern becomes, and from which generation.

use dashu_int::ops::Gcd;
use dashu_int::{IBig, UBig};
use gardner_base::{Budget, Fault, Stop};

use super::ash::{Ash, Separator};
use super::growth::Growing;
use super::population::accelerates;
use super::simulate::{Cycle, Simulator};
use super::stabilise::{Fate, Limits, Stabilisation, stabilise};
use super::subject::{Subject, needs_plane_or_finite_grid};
use crate::Pattern;
use crate::flat::Placed;

/// What a pattern becomes. Generations count from the pattern, and each `start` is the first that fits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Every cell dies.
    Extinct {
        /// The first empty generation.
        start: u64,
    },
    /// The whole pattern repeats, and no sooner than this.
    Periodic {
        /// The first generation of the cycle.
        start: u64,
        /// The length of the cycle.
        period: UBig,
        /// How far it moves in one period.
        shift: (IBig, IBig),
    },
    /// It is objects that never meet again, and they do not all move alike.
    Settled {
        /// The first generation in which they are apart for good.
        start: u64,
    },
    /// It is proved to grow for ever.
    Growing(Growing),
    /// Nothing could be proved.
    Unknown(Undecided),
}

/// Why there is no verdict. A pattern `accelerates` if its population has grown ever faster.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undecided {
    /// It was still changing at the limit.
    Active { time: u64, accelerates: bool },
    /// It is separate objects, but two will touch in this generation, which is past the limit.
    Converging { meeting: i128 },
    /// It passed the limit on its population.
    Exploded { time: u64, accelerates: bool },
    /// Its cells are too many or too far apart to be followed one by one.
    TooLarge,
}

impl Verdict {
    /// The word that `classify` gives, such as `oscillator`.
    pub fn kind(&self) -> &'static str {
        match self {
            Verdict::Extinct { .. } => "extinct",
            Verdict::Periodic { shift: (dx, dy), .. } if !(dx.is_zero() && dy.is_zero()) => "spaceship",
            Verdict::Periodic { period, .. } if period.is_one() => "still life",
            Verdict::Periodic { .. } => "oscillator",
            Verdict::Settled { .. } => "settled",
            Verdict::Growing(Growing { shift: (0, 0), .. }) => "gun",
            Verdict::Growing(_) => "puffer",
            Verdict::Unknown(_) => "unknown",
        }
    }

    /// The first generation to which the verdict applies.
    pub fn start(&self) -> Option<u64> {
        match *self {
            Verdict::Extinct { start } | Verdict::Periodic { start, .. } | Verdict::Settled { start } => {
                Some(start)
            }
            Verdict::Growing(growing) => Some(growing.start),
            Verdict::Unknown(_) => None,
        }
    }

    /// The period of the pattern or of its engine, and how far that moves in one.
    pub fn motion(&self) -> Option<(UBig, (IBig, IBig))> {
        match self {
            Verdict::Periodic { period, shift, .. } => Some((period.clone(), shift.clone())),
            &Verdict::Growing(Growing { period, shift: (dx, dy), .. }) => {
                Some((period.into(), (dx.into(), dy.into())))
            }
            _ => None,
        }
    }

    /// How the whole pattern repeats, if it does and its period is not astronomical.
    pub(super) fn cycle(&self) -> Option<Cycle> {
        let Verdict::Periodic { period, shift: (dx, dy), .. } = self else { return None };
        Some(Cycle { period: period.try_into().ok()?, shift: (dx.try_into().ok()?, dy.try_into().ok()?) })
    }

    /// The cells that a period adds.
    pub fn growth(&self) -> Option<i64> {
        if let Verdict::Growing(growing) = self { Some(growing.cells) } else { None }
    }

    /// Whether this follows by induction, rather than having only been seen so far.
    pub fn is_proved(&self) -> bool {
        match self {
            Verdict::Growing(growing) => growing.doubt.is_none(),
            Verdict::Unknown(_) => false,
            _ => true,
        }
    }

    pub(super) fn of(run: &Stabilisation, origin: &Placed, sim: Simulator<'_>) -> Result<Verdict, Stop> {
        let (time, accelerates) = (run.time, accelerates(&run.samples));
        Ok(match &run.fate {
            Fate::Ash(ash) => Verdict::of_ash(ash, ash.start(origin, &run.samples, sim)?),
            &Fate::Cycle(_, cycle @ Cycle { period, shift: (dx, dy) }) => {
                let start = sim.cycle_start(origin, cycle, time)?;
                Verdict::Periodic { start, period: period.into(), shift: (dx.into(), dy.into()) }
            }
            Fate::Growth(growth) => Verdict::Growing(growth.describe(origin, &run.samples, sim)?),
            &Fate::Converging(meeting) => Verdict::Unknown(Undecided::Converging { meeting }),
            Fate::Exploded => Verdict::Unknown(Undecided::Exploded { time, accelerates }),
            Fate::Unknown => Verdict::Unknown(Undecided::Active { time, accelerates }),
        })
    }

    fn of_ash(ash: &Ash, start: u64) -> Verdict {
        let mut cycles = ash.objects.iter().map(|object| object.cycle());
        let Some(first) = cycles.next() else { return Verdict::Extinct { start } };
        if !cycles.clone().all(|cycle| cycle.has_velocity_of(first)) {
            return Verdict::Settled { start };
        }
        let lcm = |so_far: UBig, period: UBig| &period / (&so_far).gcd(&period) * so_far;
        let period = cycles.map(|cycle| cycle.period.into()).fold(first.period.into(), lcm);
        let periods = IBig::from(&period / first.period);
        Verdict::Periodic { start, period, shift: (&periods * first.shift.0, &periods * first.shift.1) }
    }
}

impl Pattern {
    /// Follows the pattern until its future is certain, or a limit is reached.
    pub fn classify(&self, limits: Limits, budget: &Budget) -> Result<Verdict, Fault> {
        needs_plane_or_finite_grid("classify", self.rule())?;
        let subject = Subject::new(self, budget)?;
        let Some(origin) = subject.cells()? else { return Ok(Verdict::Unknown(Undecided::TooLarge)) };
        let run = stabilise(&origin, limits, &mut Separator::new(subject.sim()))?;
        Ok(Verdict::of(&run, &origin, subject.sim())?)
    }
}
