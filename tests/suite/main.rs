//! Tests of gardner from outside: through its API, its command line and a terminal.
//!
//! They are one program, since each file directly under `tests/` would be linked by itself.

mod archives;
mod codes;
mod command_line;
mod docs;
mod embedding;
mod fmt;
mod layers;
#[cfg(unix)]
mod lsp;
#[cfg(unix)]
mod player;
#[cfg(unix)]
mod process;
#[cfg(unix)]
mod programs;
mod released;
#[cfg(unix)]
mod repl;
mod rule_files;
mod runner;
mod scripts;
mod snapshot_files;
mod support;
mod tables;
