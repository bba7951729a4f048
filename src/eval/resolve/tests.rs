//! Checks which top-level variables are freed.

use std::sync::Arc;

use crate::eval::{Interpreter, World};
use crate::host::Capture;
use crate::source::Source;
use crate::stdlib::LIBRARY;

/// Runs scripts in turn, and gives the last one's value and whether anything still refers to the first.
fn after(first: &str, others: &[&str]) -> (String, bool) {
    let mut interpreter = Interpreter::new(&LIBRARY, World::new(Capture::default()));
    let first = Source::new("first", first);
    interpreter.run(&first).unwrap();
    let mut run = |script: &str| interpreter.run(&Source::new("later", script)).unwrap().brief();
    let last = others.iter().map(|script| run(script)).collect::<Vec<_>>().pop().unwrap();
    run("none");
    (last, Arc::strong_count(&first) > 1)
}

#[test]
fn what_is_defined_again_is_freed() {
    let script =
        "let data = [7]; let get = () => data[0]; let twice = () => 2 * get(); fn main() { twice() }";
    assert_eq!(after(script, &[script, "main()"]), ("14".to_owned(), false));
}

#[test]
fn what_a_reachable_function_uses_is_kept() {
    let script = "let data = [7]; let get = () => data[0]; let twice = () => 2 * get()";
    for keep in ["let kept = [twice]", "let old = twice; let kept = [() => old()]; let old = () => 0"] {
        assert_eq!(after(script, &[keep, script, "data = [0]", "kept[0]()"]), ("14".to_owned(), true));
    }
}
