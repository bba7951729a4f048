//! Timelines.

pub(super) mod constructors;
pub(super) mod verdict;

pub(super) use constructors::{file, literal, read, read_all};
pub(super) use verdict::explain;

use crate::eval::Builtin;

pub(super) const TABLES: &[&[Builtin]] = &[constructors::BUILTINS, verdict::BUILTINS];
