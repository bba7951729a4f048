//! The steppers that compute every generation, where HashLife would remember and skip.
//!
//! A [`Stepper`] takes one square of cells through a few generations. A [`Field`] covers a whole grid
//! with such squares, and a pattern that fits in one needs only [`Stepper::evolve_tiny`].

mod circuit;
mod field;
mod lanes;
mod logic;
mod lookup;
#[cfg(test)]
pub(crate) mod model;
mod quilt;
mod ranged;
mod sliced;
mod specks;
mod square;
mod stepper;
mod sums;
mod surface;
mod table;
#[cfg(test)]
mod tests;
mod threads;
mod tiny;

pub(crate) use field::Field;
pub(crate) use stepper::Stepper;
