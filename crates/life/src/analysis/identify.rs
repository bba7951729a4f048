//! The statistics of a still life, oscillator or spaceship, as LifeWiki defines them.

use dashu_int::ops::Gcd;
use foldhash::HashMap;
use gardner_base::{Budget, Code, Fault, Stop};

use super::cells::{Cell, CellList};
use super::cycle::SHORT_PERIOD;
use super::object::Species;
use super::rule_range::RuleRange;
use super::simulate::{Cycle, Simulator};
use super::stabilise::Limits;
use super::subject::{Subject, needs_apgcodes, needs_plane_or_finite_grid};
use super::verdict::Verdict;
use crate::flat::{Placed, Point, Tile};
use crate::symmetry::Symmetry;
use crate::{Orientation, Pattern, Rule};

pub struct Identity {
    pub period: u64,
    pub shift: Point,
    /// The first generation that is the given one again, in any orientation.
    pub modulus: u64,
    /// The mean number of cells that change in a generation.
    pub heat: f64,
    /// Of the cells that are ever alive, the share that change, and the share that have the full period.
    /// A spaceship has neither.
    pub volatility: Option<[f64; 2]>,
    /// The least and the greatest.
    pub populations: [u64; 2],
    pub symmetry: Symmetry,
    /// The least and the greatest isotropic rule that it works in.
    pub rules: Option<[Rule; 2]>,
    pub code: Option<String>,
}

/// The generations at which a cell changes, each with the exclusive or of its states before and after.
type Changes = Vec<(u64, u8)>;

impl Pattern {
    /// The kind and statistics of a pattern that repeats from its own generation.
    pub fn identify(&self, budget: &Budget) -> Result<(&'static str, Identity), Fault> {
        needs_plane_or_finite_grid("identify", self.rule())?;
        let subject = Subject::new(self, budget)?;
        let (kind, cycle, origin) = subject.own_cycle("can be identified")?;
        Ok((kind, Identity::of(&origin, 0, cycle, subject.sim())?))
    }

    /// The generations of one period, each in its place, of a pattern that repeats from its own generation.
    pub fn phases(&self, budget: &Budget) -> Result<Vec<Pattern>, Fault> {
        needs_plane_or_finite_grid("phases", self.rule())?;
        let subject = Subject::new(self, budget)?;
        let short = subject.cells()?.map(|cells| subject.sim().cycle(&cells, 0, SHORT_PERIOD));
        let cycle = match short.transpose()?.flatten() {
            Some(cycle) => cycle,
            None => subject.own_cycle("has phases")?.1,
        };
        budget.reserve(cycle.period.saturating_mul(size_of::<Tile>() as u64))?;
        let mut phases = vec![self.clone()];
        for earlier in 0..cycle.period as usize - 1 {
            phases.push(phases[earlier].advance(1, budget)?);
        }
        Ok(phases)
    }
}

impl Subject<'_> {
    /// The kind, cycle and cells of a pattern that repeats from its own generation. Only such a one `does` something.
    fn own_cycle(&self, does: &str) -> Result<(&'static str, Cycle, Placed), Fault> {
        let verdict = self.pattern.classify(Limits::DEFAULT, self.sim().budget)?;
        if let (Some(0), Some(cycle), Some(origin)) = (verdict.start(), verdict.cycle(), self.cells()?) {
            return Ok((verdict.kind(), cycle, origin));
        }
        let headline = verdict.headline();
        let (message, help) = match verdict {
            Verdict::Periodic { start: 0, .. } => {
                ("this pattern's period is too long to follow".into(), headline)
            }
            Verdict::Periodic { start, .. } => {
                ("this pattern does not repeat yet".into(), format!("{headline}: try `p.evolve({start})`"))
            }
            _ => (format!("only a still life, an oscillator or a spaceship {does}"), headline),
        };
        Err(Fault::new(Code::NotPeriodic, message).help(help))
    }
}

impl Identity {
    /// Follows cells, which are generation `time`, through one period.
    pub(super) fn of(placed: &Placed, time: u64, cycle: Cycle, sim: Simulator<'_>) -> Result<Identity, Stop> {
        let (first, period) = (CellList::of(placed, sim.budget)?, cycle.period);
        let images =
            Orientation::ALL.into_iter().map(|orientation| placed.flat.orient(orientation, sim.budget));
        let images = images.collect::<Result<Vec<_>, _>>()?;
        let (mut simulation, mut now) = (sim.start(placed, time)?, first.clone());
        let (mut modulus, mut heat, mut populations) = (None, 0, [u64::MAX, 0]);
        let (mut range, mut changes) = (RuleRange::new(sim.rule), HashMap::<Point, Changes>::default());
        for age in 1..=period {
            sim.budget.progress("identifying the pattern", Some(age as f64 / period as f64));
            range.iter_mut().try_for_each(|range| range.observe(&now, sim))?;
            populations = [populations[0].min(now.len() as u64), populations[1].max(now.len() as u64)];
            sim.step(&mut simulation, 1)?;
            let placed = sim.placed(&simulation)?;
            modulus =
                modulus.or_else(|| (sim.is_period(age) && images.contains(&placed.flat)).then_some(age));
            let next = CellList::of(&placed, sim.budget)?;
            let changed = now.xor(&next);
            heat += changed.len();
            if !cycle.moves() {
                changed
                    .iter()
                    .for_each(|cell| changes.entry((cell.x, cell.y)).or_default().push((age, cell.state)));
            }
            now = next;
        }
        let has_code = needs_apgcodes("identify", sim.rule).is_ok();
        Ok(Identity {
            period,
            shift: cycle.shift,
            modulus: modulus.unwrap_or(period),
            heat: heat as f64 / period as f64,
            volatility: (!cycle.moves()).then(|| volatility(&first, &changes, period)),
            populations,
            symmetry: Symmetry::of(|it| {
                Orientation::ALL.iter().zip(&images).any(|pair| pair == (&it, &placed.flat))
            }),
            rules: range.map(|range| range.rules()),
            code: has_code.then(|| Species::new(sim, &first, time, cycle)?.apgcode(sim)).transpose()?,
        })
    }

    /// Such as `c/4 diagonal`, `2c/5 orthogonal` or `(2,1)c/6`, in lowest terms.
    pub fn speed(&self) -> Option<String> {
        let (dx, dy) = (self.shift.0.unsigned_abs(), self.shift.1.unsigned_abs());
        let divisor = self.period.gcd(dx).gcd(dy);
        let (major, minor, time) = (dx.max(dy) / divisor, dx.min(dy) / divisor, self.period / divisor);
        let times = if major == 1 { String::new() } else { major.to_string() };
        let per = if time == 1 { String::new() } else { format!("/{time}") };
        match (major, minor) {
            (0, _) => None,
            (_, 0) => Some(format!("{times}c{per} orthogonal")),
            _ if major == minor => Some(format!("{times}c{per} diagonal")),
            _ => Some(format!("({major},{minor})c{per}")),
        }
    }
}

/// The volatility and the strict volatility, given the changes of each cell of the rotor.
fn volatility(first: &CellList, rotor: &HashMap<Point, Changes>, period: u64) -> [f64; 2] {
    let is_stator = |cell: &&Cell| !rotor.contains_key(&(cell.x, cell.y));
    let cells = rotor.len() + first.iter().filter(is_stator).count();
    let repeats_sooner = |changes: &Changes| {
        let count = changes.len() as u64;
        (2..=count).filter(|&times| count.is_multiple_of(times) && period.is_multiple_of(times)).any(
            |times| {
                let (earlier, later) = changes.split_at((count / times) as usize);
                // The changes must also bring the cell back to its state.
                earlier.iter().fold(0, |state, change| state ^ change.1) == 0
                    && changes.iter().zip(later).all(|(a, b)| (a.0 + period / times, a.1) == *b)
            },
        )
    };
    let strict = rotor.values().filter(|changes| !repeats_sooner(changes)).count();
    [rotor.len(), strict].map(|count| count as f64 / cells.max(1) as f64)
}
