//! Chooses between direct simulation and HashLife, and hands the pattern from one to the other.
//!
//! Direct simulation costs about the same for every generation, so its *pace* predicts the whole run. HashLife is
//! slower until it has learnt the pattern's parts, and may then be faster by any factor. So HashLife gets a *trial*,
//! in which it may fall behind by a share of the predicted time. It keeps the pattern until it has used that up.
//!
//! Times are estimates in nanoseconds, which the engines make by counting their work. No clock is read, so the
//! choice is the same on a busy machine. It affects only the speed, never the cells.

use dashu_int::UBig;
use gardner_base::{Budget, Fault, Stop};

use super::progress::{RunProgress, roughly};
use crate::flat::Tile;
use crate::hashlife::{StepResult, Universe};
use crate::kernel::Kernel;
use crate::step::Simulation;
use crate::{Pattern, Rule};

const MILLISECOND: f64 = 1e6;

/// About how long a direct simulation runs between two decisions.
const SLICE: f64 = 10.0 * MILLISECOND;
/// The first turn of direct simulation, in which most small soups settle.
const FIRST_TURN: f64 = 0.5 * MILLISECOND;

/// A trial is never shorter than the first of these. Beyond the second, it is at most half of the direct work so far.
const SHORTEST_TRIAL: f64 = 1.5 * MILLISECOND;
const LONG_TRIAL: f64 = 100.0 * MILLISECOND;
/// A single step reports no progress, so it is tried for no longer than this.
const LONGEST_SINGLE_STEP: f64 = 400.0 * MILLISECOND;
/// The most by which a prediction is raised for a pattern that has been growing.
const MAX_GROWTH: f64 = 2.0;
/// HashLife takes far more memory, so it must beat this share of the pace.
const BREAK_EVEN: f64 = 0.8;

/// The time to turn a tile into a tree's nodes, and back.
const TILE_CONVERSION: f64 = 10_000.0;
/// A guess at the time for a tile's generation at [cost](crate::step::Stepper::cost) 1.
const TILE_STEP: f64 = 10.0;
/// The most memory that a plane of a tile takes during a conversion.
const TILE_BYTES: u64 = 8 * size_of::<Tile>() as u64;
/// A pattern of so many tiles starts in HashLife if few of them are distinct.
const MANY_TILES: usize = 256;

/// HashLife's first step, at most. Once its steps have grown to the last, it goes the rest of the way in one.
const FIRST_STEP: u64 = 64;
const LAST_STEP: u64 = 1 << 48;

pub(super) fn run(start: &Pattern, progress: RunProgress<'_>) -> Result<Pattern, Fault> {
    let mut scheduler = Scheduler::new(start.rule(), progress);
    scheduler.consider_head_start(start)?;
    let mut pattern = start.clone();
    while !scheduler.progress.is_over() {
        pattern = match scheduler.allowance.take() {
            Some(allowance) => scheduler.hashlife_turn(&pattern, allowance)?,
            None => scheduler.direct_turn(&pattern)?,
        };
    }
    Ok(pattern)
}

/// The terms of a trial, which depend on the kind of rule.
struct Terms {
    /// The share of the predicted time that HashLife may lose.
    share: f64,
    /// About how many generations HashLife falls behind while it learns a pattern that suits it.
    learning: u64,
    /// The fewest generations in which the pace can be measured.
    shortest_slice: u64,
}

impl Terms {
    fn of(rule: &Rule) -> Terms {
        match rule.kernel() {
            // A table is simulated cell by cell, so HashLife overtakes that soon or not at all.
            Kernel::Table(_) => Terms { share: 1.0 / 8.0, learning: 48, shortest_slice: 2 },
            _ => Terms { share: 1.0 / 5.0, learning: 1024, shortest_slice: Simulation::STRIDE },
        }
    }
}

struct Scheduler<'a> {
    progress: RunProgress<'a>,
    terms: Terms,
    /// The time for a generation of direct simulation: the latest measurement, and that at the first decision.
    pace: f64,
    first_pace: Option<f64>,
    /// The time spent on direct simulation, and what it must reach before the next trial.
    direct_time: f64,
    next_trial: f64,
    /// How far HashLife is behind direct simulation, over all trials. It is negative when HashLife is ahead.
    loss: f64,
    /// The loss at which HashLife must stop, when it is about to take over.
    allowance: Option<f64>,
}

impl<'a> Scheduler<'a> {
    fn new(rule: &Rule, progress: RunProgress<'a>) -> Scheduler<'a> {
        Scheduler {
            progress,
            terms: Terms::of(rule),
            pace: 0.0,
            first_pace: None,
            direct_time: 0.0,
            next_trial: FIRST_TURN,
            loss: 0.0,
            allowance: None,
        }
    }

    /// Lets HashLife go first if the pattern is large and repeats in space.
    fn consider_head_start(&mut self, start: &Pattern) -> Result<(), Stop> {
        let is_long = *self.progress.left() > (2 * self.terms.learning).into();
        let is_repetitive = start.flat().is_none_or(|flat| {
            is_long && flat.tile_count() >= MANY_TILES && 3 * flat.distinct_tile_count() < flat.tile_count()
        });
        if is_repetitive {
            let tiles = tile_count(start, self.progress.budget)? as f64;
            self.pace = tiles * TILE_STEP * start.rule().stepper().map_or(1, |stepper| stepper.cost()) as f64;
            self.allowance = Some(self.fair_allowance().max(tiles * TILE_CONVERSION).max(SHORTEST_TRIAL));
        }
        Ok(())
    }

    /// The loss that HashLife may run up, in view of the time that direct simulation would still need.
    fn fair_allowance(&self) -> f64 {
        let growth = self.first_pace.map_or(1.0, |first| (self.pace / first.max(1.0)).clamp(1.0, MAX_GROWTH));
        let prediction = self.pace * growth * roughly(self.progress.left());
        (self.terms.share * prediction).min(LONG_TRIAL.max(self.direct_time / 2.0))
    }

    /// Simulates directly until the end, or until HashLife is worth a trial.
    fn direct_turn(&mut self, start: &Pattern) -> Result<Pattern, Fault> {
        let (budget, first) = (self.progress.budget, self.progress.done().clone());
        let mut simulation = start.simulation(budget)?;
        let (mut slice, mut is_first_slice) = (self.terms.shortest_slice, true);
        while !self.progress.is_over() && self.allowance.is_none() {
            let step = self.progress.at_most(slice);
            let time = timed_run(&mut simulation, step, budget)?;
            self.progress.pass(&step.into());
            (self.pace, self.direct_time) = (time / step as f64, self.direct_time + time);
            // In the first slice even the still lifes are stepped, so its pace says little.
            if simulation.awake() == 0 {
                self.progress.skip_periods(&Simulation::STRIDE.into());
            } else if !std::mem::take(&mut is_first_slice) && self.direct_time >= self.next_trial {
                self.consider_trial(start.rule(), simulation.tile_count() as u64);
            }
            if time < SLICE {
                slice = self.progress.lengthen(slice);
            } else if time > 4.0 * SLICE {
                slice = (slice / 2).max(self.terms.shortest_slice);
            }
        }
        Ok(start.after_simulation(&simulation, &(self.progress.done() - first), budget)?)
    }

    /// Grants HashLife a trial, unless the allowance is too small for it to learn anything.
    fn consider_trial(&mut self, rule: &Rule, tiles: u64) {
        self.first_pace.get_or_insert(self.pace);
        let (allowance, conversion) = (self.fair_allowance(), TILE_CONVERSION * tiles as f64);
        let needed = SHORTEST_TRIAL.max(conversion + self.pace * self.terms.learning as f64);
        if allowance - self.loss >= needed && has_room(rule, tiles, self.progress.budget) {
            self.allowance = Some(allowance);
        }
    }

    /// Runs HashLife until the end, or until it has lost too much time or run out of memory.
    fn hashlife_turn(&mut self, start: &Pattern, mut allowance: f64) -> Result<Pattern, Fault> {
        let (budget, rule, first) = (self.progress.budget, start.rule(), self.progress.done().clone());
        let mut universe = Universe::new(rule, &start.to_tree(budget)?, start.is_odd_phase(), budget)?;
        let mut step = 1 << (&first | UBig::from(FIRST_STEP)).trailing_zeros().unwrap_or(0);
        let mut measured_at = first.clone();
        if self.direct_time == 0.0 {
            self.try_single_step(&mut universe, allowance.min(LONGEST_SINGLE_STEP))?;
        }
        let end = loop {
            let result = self.take_steps(&mut universe, &mut step, allowance)?;
            let (tree, time) = (universe.tree(budget)?, universe.work() as f64);
            let tiles = tree.tile_count(budget)?;
            let (fits, conversion) = (has_room(rule, tiles, budget), tiles as f64 * TILE_CONVERSION);
            if result == StepResult::Full && !fits {
                return Err(Stop::Memory.into());
            } else if result == StepResult::GivenUp && !(fits && conversion < 4.0 * time) {
                allowance = self.loss + time.max(SHORTEST_TRIAL);
                continue;
            }
            let generation = start.generation() + (self.progress.done() - &first);
            let now = Pattern::from_tree(rule.clone(), generation, tree, budget)?;
            if result != StepResult::GivenUp {
                break now;
            }
            // The pattern may have grown since its pace was measured, and then HashLife has done better than it seems.
            let (old_pace, since) =
                (self.pace, std::mem::replace(&mut measured_at, self.progress.done().clone()));
            self.pace = measure_pace(&now, self.terms.shortest_slice, budget)?;
            self.loss +=
                conversion - BREAK_EVEN * (self.pace - old_pace) / 2.0 * roughly(&(&measured_at - since));
            allowance = self.fair_allowance();
            if allowance - self.loss < conversion.max(time / 4.0).max(SHORTEST_TRIAL) {
                break now;
            }
        };
        universe.retire(budget);
        (self.loss, self.next_trial) = (self.loss.max(0.0), 2.0 * self.direct_time.max(FIRST_TURN));
        Ok(end)
    }

    /// Tries to go all the way in one step, since every step of a large pattern visits all its distinct nodes.
    ///
    /// Little is lost if that takes too long: shorter steps need most of the same results.
    fn try_single_step(&mut self, universe: &mut Universe, limit: f64) -> Result<(), Stop> {
        let generations = self.progress.left().clone();
        if universe.advance(&generations, |work| (work as f64) < limit, self.progress.budget)?
            == StepResult::Done
        {
            self.progress.pass(&generations);
        }
        Ok(())
    }

    /// Takes ever longer steps until the end, or until one fails.
    fn take_steps(
        &mut self,
        universe: &mut Universe,
        step: &mut u64,
        allowance: f64,
    ) -> Result<StepResult, Stop> {
        while !self.progress.is_over() {
            let (progress, before) = (&self.progress, universe.work());
            let is_last = *step >= LAST_STEP || progress.at_most(2 * *step) < 2 * *step;
            let generations = if is_last { progress.left().clone() } else { UBig::from(*step) };
            let target = BREAK_EVEN * self.pace * roughly(&generations);
            let limit = allowance - self.loss + target.min(allowance);
            let keep_going = |work: u64| {
                progress.report();
                ((work - before) as f64) < limit
            };
            let result = universe.advance(&generations, keep_going, progress.budget)?;
            let time = (universe.work() - before) as f64;
            if result != StepResult::Done {
                self.loss += time;
                return Ok(result);
            }
            self.progress.pass(&generations);
            // Once HashLife is the faster, what it lost while learning is no reason to stop it.
            self.loss = if time < target { self.loss.min(0.0) } else { self.loss } + time - target;
            if self.loss > allowance && !self.progress.is_over() {
                return Ok(StepResult::GivenUp);
            }
            // A step that is given up is wasted, so the next must be likely to finish.
            if 4.0 * time < allowance - self.loss {
                *step = self.progress.lengthen(*step).min(LAST_STEP);
            }
        }
        Ok(StepResult::Done)
    }
}

fn timed_run(simulation: &mut Simulation, generations: u64, budget: &Budget) -> Result<f64, Stop> {
    let before = simulation.work();
    simulation.run(generations, budget)?;
    Ok((simulation.work() - before) as f64)
}

/// The time for a generation of direct simulation, once the still lifes have gone to sleep.
fn measure_pace(pattern: &Pattern, generations: u64, budget: &Budget) -> Result<f64, Stop> {
    let mut simulation = pattern.simulation(budget)?;
    simulation.run(generations, budget)?;
    Ok(timed_run(&mut simulation, generations, budget)? / generations as f64)
}

fn tile_count(pattern: &Pattern, budget: &Budget) -> Result<u64, Stop> {
    match pattern.flat() {
        Some(flat) => Ok(flat.tile_count() as u64),
        None => pattern.to_tree(budget)?.tile_count(budget),
    }
}

/// Whether so many tiles can change their form well within the memory limit.
fn has_room(rule: &Rule, tiles: u64, budget: &Budget) -> bool {
    let planes = rule.stepper().map_or(1, |stepper| stepper.planes()) as u64;
    tiles.saturating_mul(planes * TILE_BYTES) < budget.memory_limit() / 2
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::evolve::tests::{simulated, soup};

    #[test]
    fn handing_over_changes_nothing() {
        let budget = Budget::default();
        for rule in ["Life", "B03/S23", "345/2/4", "LifeHistory"] {
            let start = simulated(&soup(rule, 24), 1);
            let progress = RunProgress::new(&333u16.into(), &budget);
            let mut scheduler = Scheduler::new(start.rule(), progress);
            let mut pattern = start.clone();
            while !scheduler.progress.is_over() {
                pattern = scheduler.hashlife_turn(&pattern, 0.0).unwrap();
                let step = scheduler.progress.at_most(2 * Simulation::STRIDE);
                pattern = simulated(&pattern, step);
                scheduler.progress.pass(&step.into());
            }
            assert_eq!((pattern.generation(), &pattern), (&334.into(), &simulated(&start, 333)), "{rule}");
        }
    }
}
