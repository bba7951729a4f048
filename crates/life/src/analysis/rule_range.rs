//! The isotropic rules under which a pattern runs the same, found from the transitions that it uses.

use gardner_base::{Budget, Fault, Stop};

use super::cells::CellList;
use super::simulate::Simulator;
use super::subject::{Subject, two_state_truths, unsupported};
use crate::rule::Transitions;
use crate::{Pattern, Rule};

/// The transitions that have been used so far.
pub(super) struct RuleRange {
    /// Those that the rule has.
    alive: u128,
    used: u128,
}

impl RuleRange {
    /// There is none unless the rule has two states and range 1, is isotropic, lacks B0 and runs on the plane.
    pub fn new(rule: &Rule) -> Option<RuleRange> {
        let alive = rule.transitions().filter(|_| rule.states() == 2)?.0;
        // Empty space uses B0.
        let used = Transitions::of_square(0).0;
        (alive & used == 0 && !rule.grid().is_bounded()).then_some(RuleRange { alive, used })
    }

    /// Adds the transitions that take these cells to the next generation.
    pub fn observe(&mut self, cells: &CellList, sim: Simulator<'_>) -> Result<(), Stop> {
        sim.spend(cells.len() as u64)?;
        sim.budget.reserve(9 * size_of_val(&cells[..]) as u64)?;
        let seen_from =
            |bit: i64| cells.iter().map(move |cell| (cell.y + bit / 3, cell.x + bit % 3, 1u16 << bit));
        let mut bits: Vec<_> = (0..9).flat_map(seen_from).collect();
        // A stable sort merges the nine runs.
        bits.sort();
        for square in bits.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            self.used |= Transitions::of_square(square.iter().map(|&(_, _, bit)| bit).sum()).0;
        }
        Ok(())
    }

    /// The least and the greatest rule.
    pub fn rules(&self) -> [Rule; 2] {
        [self.alive & self.used, self.alive | Transitions::ALL.0 & !self.used].map(|transitions| {
            Transitions(transitions).rule(2).expect("any two-state transitions are a rule")
        })
    }
}

impl Pattern {
    /// The least and the greatest isotropic rule under which the next `generations` are the same.
    pub fn rule_range(&self, generations: u64, budget: &Budget) -> Result<[Rule; 2], Fault> {
        let subject = Subject::new(self, budget)?;
        let sim = subject.sim();
        two_state_truths("rule_range", sim.rule)?;
        let why = if sim.rule.transitions().is_some() { "it has birth on 0" } else { "it is not isotropic" };
        let mut range = RuleRange::new(sim.rule).ok_or_else(|| unsupported("rule_range", sim.rule, why))?;
        let mut simulation = sim.start(&subject.cells()?.ok_or(Stop::Memory)?, 0)?;
        // Once a shape comes back there are no new transitions. Brent's method notices that.
        let mut remembered = None;
        for time in 0..generations {
            budget.progress("following the pattern", Some(time as f64 / generations as f64));
            let placed = sim.placed(&simulation)?;
            if remembered.as_ref() == Some(&placed.flat) {
                break;
            }
            range.observe(&CellList::of(&placed, budget)?, sim)?;
            remembered = if time.is_power_of_two() { Some(placed.flat) } else { remembered };
            sim.step(&mut simulation, 1)?;
        }
        Ok(range.rules())
    }
}
