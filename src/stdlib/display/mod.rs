//! Displaying values: tables, plots, animations and picture files.

pub(super) mod figures;
pub(super) mod options;
pub(super) mod pictures;
pub(super) mod save;

use crate::eval::Builtin;

pub(super) const TABLES: &[&[Builtin]] = &[figures::BUILTINS, pictures::BUILTINS, save::BUILTINS];
