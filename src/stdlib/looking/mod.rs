//! Looking at values: tables, plots, animations and picture files.

pub(super) mod figures;
pub(super) mod pictures;

pub(super) use pictures::{Options, file};
