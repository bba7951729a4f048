//! Lets the tile stepper and HashLife take turns, each carrying on from where the other stopped.
//!
//! Tiles cost the same for every generation, so their pace says when they would finish. HashLife
//! starts slowly and may then leap, so it is lent some time. Each step that it takes earns it half
//! the time that tiles would have needed, since they take far less memory, and it keeps the pattern
//! until it runs out.

use dashu_int::UBig;

use super::progress::{RunProgress, roughly};
use crate::budget::Stop;
use crate::life::flat::Tile;
use crate::life::hashlife::{StepResult, Universe};
use crate::life::kernel::Kernel;
use crate::life::step::Simulation;
use crate::life::{Pattern, Rule};
use crate::{Budget, Fault};

// Times are in seconds. They decide only how fast the answer comes, so rough ones will do.

/// About how long tiles run between two looks at the clock.
const SLICE: f64 = 0.01;
/// The tiles' first turn, in which most small soups settle.
const FIRST_TURN: f64 = 0.0005;
/// The least loan to HashLife, and how much it may have before tiles must have had twice each loan.
const LEAST_LOAN: f64 = 0.0002;
const EASY_LOANS: f64 = 0.1;
/// The first loan under a rule table.
const TABLE_LOAN: f64 = 2.0;
/// What a tile costs: for a generation of Conway's rule, and to turn into a tree's squares or back.
const TILE_STEP: f64 = 10e-9;
const TILE_CONVERSION: f64 = 4e-6;

/// The most memory that a plane of a tile takes during a change of form.
const TILE_BYTES: u64 = 8 * size_of::<Tile>() as u64;

/// HashLife's first step, at most. Once its steps have grown to the last, it goes the rest of the way in one.
const FIRST_STEP: u64 = 64;
const LAST_STEP: u64 = 1 << 48;

pub(super) fn run(start: &Pattern, progress: RunProgress<'_>) -> Result<Pattern, Fault> {
    let mut scheduler = Scheduler::new(progress);
    scheduler.consider_head_start(start)?;
    let mut pattern = start.clone();
    while !scheduler.progress.is_over() {
        pattern = match scheduler.loan.take() {
            Some(loan) => scheduler.hashlife_turn(&pattern, loan)?,
            None => scheduler.tiles_turn(&pattern)?,
        };
    }
    Ok(pattern)
}

struct Scheduler<'a> {
    progress: RunProgress<'a>,
    /// The time that tiles take for a generation.
    pace: f64,
    /// The time that tiles have had, and what it must reach before their turn may end.
    tile_time: f64,
    next_turn: f64,
    /// The time lent to HashLife, when it is about to take over.
    loan: Option<f64>,
    /// The sum of all loans so far.
    lent: f64,
}

impl<'a> Scheduler<'a> {
    fn new(progress: RunProgress<'a>) -> Scheduler<'a> {
        Scheduler { progress, pace: 0.0, tile_time: 0.0, next_turn: FIRST_TURN, loan: None, lent: 0.0 }
    }

    /// Lets HashLife go first if the cells are a tree already, or if tiles are known to be slow.
    fn consider_head_start(&mut self, start: &Pattern) -> Result<(), Stop> {
        let is_slow = is_table(start.rule()) && *self.progress.left() > FIRST_STEP.into();
        if is_slow || start.flat().is_none() {
            let tiles = tile_count(start, self.progress.budget)? as f64;
            self.pace = tiles * TILE_STEP * start.rule().stepper().map_or(1, |stepper| stepper.cost()) as f64;
            self.loan = Some((tiles * TILE_CONVERSION).max(if is_slow { TABLE_LOAN } else { LEAST_LOAN }));
        }
        Ok(())
    }

    fn tiles_turn(&mut self, start: &Pattern) -> Result<Pattern, Fault> {
        let (budget, first) = (self.progress.budget, self.progress.done().clone());
        let mut simulation = start.simulation(budget)?;
        let (tiles, first_awake) = (tile_count(start, budget)?, simulation.awake() as f64);
        let (mut slice, mut last_pace) = (Simulation::STRIDE, f64::MAX);
        while !self.progress.is_over() && self.loan.is_none() {
            let (step, before) = (self.progress.at_most(slice), self.progress.clock());
            simulation.run(step, budget)?;
            let time = self.progress.clock() - before;
            self.progress.pass(&step.into());
            // One slow slice may only mean that the machine was busy.
            (self.pace, last_pace) = (last_pace.min(time / step as f64), time / step as f64);
            self.tile_time += time;
            if simulation.awake() == 0 {
                self.progress.skip_periods(&Simulation::STRIDE.into());
            } else if self.tile_time >= self.next_turn {
                let gained = (1.0 - first_awake / simulation.awake() as f64).max(0.0);
                let growth = gained / roughly(&(self.progress.done() - &first));
                self.loan = self.fair_loan(start.rule(), tiles.max(simulation.awake() as u64), growth);
            }
            if time < SLICE {
                slice = self.progress.lengthen(slice);
            } else if time > 4.0 * SLICE {
                slice = (slice / 2).max(Simulation::STRIDE);
            }
        }
        Ok(start.after_simulation(&simulation, &(self.progress.done() - first), budget)?)
    }

    /// The time to lend HashLife, unless that is too little for it to get anywhere.
    ///
    /// `growth` is the share of the busy tiles that each generation adds.
    fn fair_loan(&self, rule: &Rule, tiles: u64, growth: f64) -> Option<f64> {
        let left = roughly(self.progress.left());
        // Almost every pattern grows at first.
        let growth = if self.tile_time > SLICE { growth } else { 0.0 };
        let forecast = self.pace * left * (1.0 + growth * left / 2.0);
        let stake = forecast / if is_table(rule) { 3.0 } else { 32.0 };
        let loan = (stake - self.lent).min((EASY_LOANS - self.lent).max(self.tile_time / 2.0));
        let enough = LEAST_LOAN.max(3.0 * TILE_CONVERSION * tiles as f64);
        (loan >= enough && has_room(rule, tiles, self.progress.budget)).then_some(loan)
    }

    fn hashlife_turn(&mut self, start: &Pattern, loan: f64) -> Result<Pattern, Fault> {
        let (budget, rule) = (self.progress.budget, start.rule());
        let (first, began) = (self.progress.done().clone(), self.progress.clock());
        let mut universe = Universe::new(rule, &start.to_tree(budget)?, start.is_odd_phase(), budget)?;
        let mut deadline = began + loan;
        let tree = loop {
            let outcome = self.leap(&mut universe, deadline)?;
            let (tree, now) = (universe.tree(budget)?, self.progress.clock());
            let tiles = tree.tile_count(budget)?;
            let (fits, repays) =
                (has_room(rule, tiles, budget), tiles as f64 * TILE_CONVERSION < now - began);
            match outcome {
                StepResult::GivenUp if !(fits && repays) => deadline = now + (now - began),
                StepResult::Full if !fits => return Err(Stop::Memory.into()),
                _ => break tree,
            }
        };
        universe.retire(budget);
        (self.lent, self.next_turn) = (self.lent + loan, 2.0 * self.tile_time.max(FIRST_TURN));
        let generation = start.generation() + (self.progress.done() - first);
        Ok(Pattern::from_tree(rule.clone(), generation, tree, budget)?)
    }

    /// Takes ever longer steps, each of which puts off the deadline, until the end or one fails.
    fn leap(&mut self, universe: &mut Universe, mut deadline: f64) -> Result<StepResult, Stop> {
        let mut step = 1 << (self.progress.done() | UBig::from(FIRST_STEP)).trailing_zeros().unwrap_or(0);
        while !self.progress.is_over() {
            let progress = &self.progress;
            let is_last = step >= LAST_STEP || progress.at_most(2 * step) < 2 * step;
            let generations = if is_last { progress.left().clone() } else { UBig::from(step) };
            let go_on = || {
                progress.report();
                progress.clock() < deadline
            };
            match universe.advance(&generations, go_on, progress.budget)? {
                StepResult::Done => self.progress.pass(&generations),
                failure => return Ok(failure),
            }
            deadline += self.pace * step as f64 / 2.0;
            step = self.progress.lengthen(step);
        }
        Ok(StepResult::Done)
    }
}

/// Tiles look a rule table up cell by cell, which HashLife all but matches even in chaos.
fn is_table(rule: &Rule) -> bool {
    matches!(rule.kernel(), Kernel::Table(_))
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
    use crate::life::evolve::tests::{simulated, soup};

    #[test]
    fn handing_over_changes_nothing() {
        let budget = Budget::default();
        for rule in ["Life", "B03/S23", "345/2/4", "LifeHistory"] {
            let start = simulated(&soup(rule, 24), 1);
            let progress = RunProgress::new(&333u16.into(), &budget);
            let mut scheduler = Scheduler::new(progress);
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
