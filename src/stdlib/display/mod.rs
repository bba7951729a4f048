//! Displaying values: tables, plots, grids, animations and picture files.

mod figures;
mod grid;
mod options;
mod pictures;
mod save;

use crate::eval::Builtin;

pub(super) const TABLES: &[&[Builtin]] =
    &[figures::BUILTINS, grid::BUILTINS, pictures::BUILTINS, save::BUILTINS];
