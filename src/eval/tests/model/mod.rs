//! Holds the compiler and the machine to a tree-walking evaluator, on seeded random programs.

mod evaluator;
mod generator;
mod value;

use self::value::Stop;
use crate::eval::{Interpreter, World};
use crate::host::Capture;
use crate::source::Source;

const PROGRAMS: u64 = 400;

/// What a script prints, and whether it runs to its end.
fn run_on_machine(script: &str, keeps_variables: bool) -> (String, bool) {
    let host = Capture::default();
    let mut interpreter = Interpreter::new(&crate::stdlib::LIBRARY, World::new(host.clone()));
    let source = Source::new("model.gdn", script);
    let ended = if keeps_variables { interpreter.run(&source) } else { interpreter.run_last(&source) };
    (host.0.take().output, ended.is_ok())
}

#[test]
fn the_machine_agrees_with_the_model() {
    let programs = std::env::var("GARDNER_MODEL_PROGRAMS").map_or(PROGRAMS, |count| count.parse().unwrap());
    let mut compared = 0;
    for seed in 0..programs {
        let script = generator::program(seed);
        let parsed = crate::syntax::parse(&Source::new("model.gdn", script.as_str()));
        let parsed = parsed.unwrap_or_else(|error| panic!("{}", error.render()));
        let (output, ended) = evaluator::run(&parsed);
        if matches!(ended, Err(Stop::NotModelled)) {
            continue;
        }
        let expected = (output, ended.is_ok());
        for keeps_variables in [true, false] {
            let found = run_on_machine(&script, keeps_variables);
            let diff = similar::TextDiff::from_lines(&expected.0, &found.0);
            assert!(
                found == expected,
                "seed {seed}:\n{script}\n{}",
                diff.unified_diff().header("model", "machine")
            );
        }
        compared += u64::from(expected.1);
    }
    assert!(compared > programs / 2, "only {compared} programs were compared to their end");
}
