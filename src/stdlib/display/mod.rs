//! Displaying values: tables, plots, grids, animations and picture files.

pub(super) mod figures;
mod grid;
pub(super) mod options;
pub(super) mod pictures;
pub(super) mod save;

use crate::eval::Builtin;

pub(super) const TABLES: &[&[Builtin]] =
    &[figures::BUILTINS, grid::BUILTINS, pictures::BUILTINS, save::BUILTINS];
