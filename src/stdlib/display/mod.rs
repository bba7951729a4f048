//! Looking at values: tables, plots, animations and picture files.

pub(super) mod figures;
pub(super) mod pictures;

use crate::eval::Builtin;
pub(super) use pictures::{Options, file};

pub(super) const TABLES: &[&[Builtin]] = &[figures::BUILTINS, pictures::BUILTINS];
