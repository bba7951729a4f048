//! `gardner lsp`, driven over its standard streams as an editor would.

#![allow(clippy::unwrap_used, reason = "a test's helpers may fail like a test")]

mod client;
mod features;
mod protocol;
