//! Tests of gardner from outside: through its API, its command line and a terminal.
//!
//! They are one program, since each file directly under `tests/` would be linked by itself.

#[cfg(unix)]
#[cfg(unix)]
mod codes;
mod command_line;
mod docs;
mod fmt;
mod layers;
mod lsp;
mod player;
mod repl;
mod rule_files;
mod scripts;
mod support;
