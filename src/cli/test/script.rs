//! Runs one script's tests. This is the part that is done in parallel.

use std::path::{Path, PathBuf};

use gardner_base::limits::Limit;
use gardner_base::{Budget, Code, Stop};

use crate::cli::options::TestOptions;
use crate::eval::{Interpreter, World};
use crate::host::{Capture, Disk};
use crate::source::{Diagnostic, Result, Source};
use crate::stdlib::LIBRARY;
use crate::suite::{self, TestResult};

pub(super) struct ScriptRun {
    pub path: PathBuf,
    /// The names of all of its tests, or `None` if it could not be read or parsed.
    pub tests: Option<Vec<String>>,
    /// Whether the filter chose the whole script, and not only some of its tests.
    pub is_whole: bool,
    /// The top level's result, then the tests'. There are none if the filter chose nothing.
    pub results: Vec<TestResult>,
    pub warnings: Vec<Diagnostic>,
}

impl ScriptRun {
    pub fn new(path: &Path, options: &TestOptions, sandbox: bool, budget: &Budget) -> ScriptRun {
        let mut run = ScriptRun::empty(path);
        run.is_whole = options.selects_file(&run.path);
        if let Err(error) = run.execute(options, sandbox, budget) {
            run.results = vec![TestResult::failed(None, "it cannot be read".to_owned(), Some(error))];
        }
        run
    }

    /// The run of a script that could not be stopped.
    pub fn abandoned(path: &Path) -> ScriptRun {
        let why = "it could not be stopped at the time limit, so none of its tests has a result";
        let error = Diagnostic::from(Stop::Time)
            .help("a few steps cannot be interrupted, such as arithmetic on huge integers");
        ScriptRun {
            results: vec![TestResult::failed(None, why.to_owned(), Some(error))],
            ..ScriptRun::empty(path)
        }
    }

    fn empty(path: &Path) -> ScriptRun {
        let path = path.strip_prefix(".").unwrap_or(path).to_owned();
        ScriptRun { path, tests: None, is_whole: false, results: Vec::new(), warnings: Vec::new() }
    }

    pub fn has_tests(&self) -> bool {
        self.results.len() > 1
    }

    /// The first error of a kind that any test ended in.
    pub fn error_of_kind(&self, kind: Code) -> Option<&Diagnostic> {
        self.results.iter().filter_map(TestResult::error).find(|error| error.kind() == kind)
    }

    fn execute(&mut self, options: &TestOptions, sandbox: bool, budget: &Budget) -> Result<()> {
        let watch = budget.watch();
        let text = Disk::default().source(&self.path, Limit::Text, budget)?;
        // The script runs in its own folder, so that its transcript is the same from wherever it is tested.
        let source = Source::new(self.path.file_name().unwrap_or_default().to_string_lossy(), text.text());
        self.tests = suite::declarations(&source);
        let mut chosen = self.tests.clone().unwrap_or_default();
        chosen.retain(|name| self.is_whole || options.selects_test(name));
        // A syntax error must not hide the test that the filter is meant for.
        let is_broken_match =
            self.tests.is_none() && options.filter.iter().any(|filter| text.text().contains(filter));
        if !self.is_whole && chosen.is_empty() && !is_broken_match {
            return Ok(());
        }

        let streams = Capture::default();
        streams.0.borrow_mut().input =
            read_if_present(&self.path.with_extension("stdin"), budget)?.unwrap_or_default();
        let mut world = World::new(streams.clone());
        world.budget = budget.clone();
        world.disk = (!sandbox).then(|| Disk::in_folder(self.path.parent().unwrap_or(Path::new(""))));
        drop(watch);
        self.results = suite::run(&mut Interpreter::new(&LIBRARY, world), &streams, &source, &chosen);
        self.warnings = std::mem::take(&mut streams.0.borrow_mut().warnings);
        Ok(())
    }
}

pub(super) fn read_if_present(path: &Path, budget: &Budget) -> Result<Option<Vec<u8>>> {
    let disk = Disk::default();
    disk.is_file(path).then(|| disk.read(path, Limit::File, budget)).transpose()
}
