//! The steppers that compute every generation, where HashLife would remember and skip.
//!
//! A [`Stepper`] takes one square of cells through a few generations. A [`Simulation`] covers a whole grid
//! with such squares, and a pattern that fits in one needs only [`Stepper::evolve_tiny`]. Rule tables and rules of
//! longer range have engines of their own behind [`Simulation`].

mod active;
mod bytes;
mod circuit;
mod dense;
mod gliders;
mod lanes;
mod logic;
mod lookup;
#[cfg(test)]
pub(crate) mod model;
mod ranged;
mod simulation;
mod sliced;
mod square;
mod stepper;
mod strips;
mod sums;
mod surface;
mod table;
#[cfg(test)]
mod tests;
mod threads;
mod tiled;
mod tiny;

pub(crate) use simulation::Simulation;
pub(crate) use stepper::Stepper;
pub(crate) use strips::Strips;
