//! Timelines.

pub(super) mod constructors;
pub(super) mod verdict;

pub(crate) use constructors::file;
pub(super) use constructors::{literal, read, read_all};
pub(super) use verdict::explain;

use crate::eval::Builtin;

pub(super) const TABLES: &[&[Builtin]] = &[constructors::BUILTINS, verdict::BUILTINS];
