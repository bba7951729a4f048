#![doc = include_str!("../README.md")]

mod budget;
pub mod clock;
mod code;
mod fault;
pub mod limits;
pub mod permutation;
#[cfg(feature = "testing")]
pub mod testing;
pub mod wording;
pub mod workers;

pub use budget::{Budget, Progress, Stop, Watch};
pub use code::Code;
pub use fault::{Details, Fault};
