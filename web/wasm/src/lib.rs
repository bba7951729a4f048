//! The interpreter as the playground's workers drive it. `src/worker/main.ts` is the other side.

#![cfg(target_family = "wasm")]
// Only `.ci/cross` checks this target, and it turns Clippy's lints off for the other crates.
#![warn(clippy::all)]

mod files;
mod offsets;
mod page;
mod player;
mod playground;
mod protocol;
mod services;
mod worker;
