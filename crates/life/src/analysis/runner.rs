//! The long run of a pattern towards its fate, on whichever engine suits its size.

use gardner_base::Stop;

use super::cells::{Cell, CellList};
use super::simulate::Simulator;
use crate::flat::Placed;
use crate::step::{Simulation, Strips};

/// Both give the same cells. Strips are faster, until the pattern outgrows them.
pub(super) enum Runner {
    Small(Box<Strips>),
    General(Box<Simulation>),
}

impl Runner {
    /// Starts from cells that are generation `time`.
    pub fn new(origin: &Placed, time: u64, sim: Simulator<'_>) -> Result<Runner, Stop> {
        // A quota counts tiles, which strips do not have.
        Ok(match sim.quota.is_none().then(|| Strips::new(sim.rule, origin)).flatten() {
            Some(strips) => Runner::Small(Box::new(strips)),
            None => Runner::General(Box::new(sim.start(origin, time)?)),
        })
    }

    pub fn step(&mut self, mut generations: u64, sim: Simulator<'_>) -> Result<(), Stop> {
        match self {
            Runner::General(simulation) => sim.step(simulation, generations),
            Runner::Small(strips) => {
                while generations >= Strips::ROUND && strips.advance() {
                    generations -= Strips::ROUND;
                }
                if generations == 0 {
                    return Ok(());
                }
                // Strips refuse a flashing rule, so the time does not matter.
                *self = Runner::General(Box::new(sim.start_from(&self.cells(sim)?, 0)?));
                self.step(generations, sim)
            }
        }
    }

    pub fn population(&mut self) -> u64 {
        match self {
            Runner::Small(strips) => strips.population(),
            Runner::General(simulation) => simulation.population(),
        }
    }

    pub fn placed(&self, sim: Simulator<'_>) -> Result<Placed, Stop> {
        match self {
            Runner::Small(_) => self.cells(sim)?.placed(sim.budget),
            Runner::General(simulation) => sim.placed(simulation),
        }
    }

    pub fn cells(&self, sim: Simulator<'_>) -> Result<CellList, Stop> {
        match self {
            Runner::Small(strips) => {
                Ok(strips.cells().into_iter().map(|(x, y)| Cell { x, y, state: 1 }).collect())
            }
            Runner::General(simulation) => sim.cells(simulation),
        }
    }
}
