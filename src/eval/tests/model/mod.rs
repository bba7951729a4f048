//! Holds the compiler and the machine to a tree-walking evaluator, on seeded random programs.

mod evaluator;
mod generator;
mod place;
mod value;

use std::num::NonZeroUsize;

use self::value::Stop;
use crate::eval::{Interpreter, TestCase, TestObserver, World};
use crate::host::{Capture, Disk};
use crate::source::{Result, Source};

const PROGRAMS: u64 = 400;

/// The ways to run a program, which all print the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mode {
    /// As one script, whose variables nobody looks at afterwards.
    Script,
    /// Each part as a script of its own, as in the REPL.
    Entries,
    /// With its definitions in another file.
    Import,
    /// With its named tests, which print too.
    Tests,
}

/// Prints whether each test passes.
struct Verdicts;

impl TestObserver for Verdicts {
    fn begin(&mut self, _: &TestCase, _: &mut World) -> Result<bool> {
        Ok(true)
    }

    fn end(&mut self, _: &TestCase, ended: Result<()>, world: &mut World) -> Result<()> {
        world.print_line(ended.is_ok().to_string())
    }
}

/// What a program prints, and whether it runs to its end.
fn run_on_machine(parts: &[String], mode: Mode) -> (String, bool) {
    let host = Capture::default();
    let mut interpreter = Interpreter::new(&crate::stdlib::LIBRARY, World::new(host.clone()));
    interpreter.world.budget = interpreter.world.budget.with_threads(NonZeroUsize::new(3).unwrap());
    let source = |parts: &[String]| Source::new("model.gdn", parts.concat());
    let ended = match mode {
        Mode::Script => interpreter.run_last(&source(parts)).map(drop),
        Mode::Entries => parts.chunks(1).try_for_each(|part| interpreter.run(&source(part)).map(drop)),
        Mode::Tests => interpreter.run_tests(&source(parts), &mut Verdicts).map(drop),
        Mode::Import => {
            let (folder, (library, rest)) =
                (tempfile::tempdir().unwrap(), parts.split_at(generator::DEFINITIONS));
            std::fs::write(folder.path().join("lib.gdn"), library.concat()).unwrap();
            interpreter.world.disk = Some(Disk::default().in_folder(folder.path()));
            interpreter.run_last(&source(&["import 'lib.gdn'\n".to_owned(), rest.concat()])).map(drop)
        }
    };
    (host.0.take().output, ended.is_ok())
}

#[test]
fn the_machine_agrees_with_the_model() {
    let programs = std::env::var("GARDNER_MODEL_PROGRAMS").map_or(PROGRAMS, |count| count.parse().unwrap());
    let mut compared = 0;
    for seed in 0..programs {
        let parts = generator::program(seed);
        let script = parts.concat();
        let parsed = crate::syntax::parse(&Source::new("model.gdn", script.as_str()));
        let parsed = parsed.unwrap_or_else(|error| panic!("{}", error.render()));
        for mode in [Mode::Script, [Mode::Entries, Mode::Import, Mode::Tests][seed as usize % 3]] {
            let (output, ended) = evaluator::run(&parsed, mode == Mode::Tests);
            if matches!(ended, Err(Stop::NotModelled)) {
                continue;
            }
            let (expected, found) = ((output, ended.is_ok()), run_on_machine(&parts, mode));
            let diff = || similar::TextDiff::from_lines(&expected.0, &found.0).unified_diff().to_string();
            assert!(found == expected, "seed {seed}, {mode:?}:\n{script}\n{}", diff());
            compared += u64::from(expected.1);
        }
    }
    assert!(compared > programs, "only {compared} runs were compared to their end");
}
