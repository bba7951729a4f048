//! The `gardner` command.

fn main() {}
