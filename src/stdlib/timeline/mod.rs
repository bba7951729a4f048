//! Timelines.

pub(super) mod constructors;
pub(super) mod verdict;

use crate::eval::Builtin;
pub(super) use constructors::{file, literal, read};
pub(super) use verdict::explain;

pub(super) const TABLES: &[&[Builtin]] = &[constructors::BUILTINS, verdict::BUILTINS];
