//! The interpreter as the playground's workers drive it. `src/worker/main.ts` is the other side.

#![cfg(target_family = "wasm")]

mod files;
mod offsets;
mod page;
mod player;
mod playground;
mod protocol;
mod services;
mod worker;
