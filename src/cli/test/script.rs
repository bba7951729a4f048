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

#[derive(Default)]
pub(super) struct ScriptRun {
    pub path: PathBuf,
    sandbox: bool,
    /// The names of its tests in order, whether or not they ran.
    pub names: Vec<String>,
    /// False if there may be other names: it could not be parsed, or a table failed or was not reached.
    pub has_every_name: bool,
    /// Whether the filter chose the whole script, and not only some of its tests.
    pub is_whole: bool,
    /// The top level's result, then the tests'. There are none if the filter chose nothing.
    pub results: Vec<TestResult>,
    pub warnings: Vec<Diagnostic>,
}

impl ScriptRun {
    pub fn new(path: &Path, options: &TestOptions, sandbox: bool, budget: &Budget) -> ScriptRun {
        let mut run = ScriptRun::empty(path, sandbox);
        run.is_whole = options.selects_file(&run.path);
        if let Err(error) = run.execute(options, budget) {
            run.results = vec![TestResult::failed(None, "it cannot be read", Some(error))];
        }
        run
    }

    /// The run of a script that could not be stopped.
    pub fn abandoned(path: &Path, sandbox: bool) -> ScriptRun {
        let why = "it could not be stopped at the time limit, so none of its tests has a result";
        let error = Diagnostic::from(Stop::Time)
            .help("a few steps cannot be interrupted, such as arithmetic on huge integers");
        let results = vec![TestResult::failed(None, why, Some(error))];
        ScriptRun { results, ..ScriptRun::empty(path, sandbox) }
    }

    fn empty(path: &Path, sandbox: bool) -> ScriptRun {
        ScriptRun { path: path.strip_prefix(".").unwrap_or(path).to_owned(), sandbox, ..ScriptRun::default() }
    }

    /// Whether any named test has a result.
    pub fn has_tests(&self) -> bool {
        self.results.len() > 1
    }

    /// False only if the script is known to have no `test` statement.
    pub fn declares_tests(&self) -> bool {
        !self.names.is_empty() || !self.has_every_name
    }

    /// The first error of a kind that any test ended in.
    pub fn error_of_kind(&self, kind: Code) -> Option<&Diagnostic> {
        self.results.iter().filter_map(TestResult::error).find(|error| error.kind() == kind)
    }

    pub fn folder(&self) -> PathBuf {
        self.path.with_file_name(".")
    }

    /// The script's input or snapshot, if it has one.
    pub fn read_beside(&self, path: &Path, budget: &Budget) -> Result<Option<Vec<u8>>> {
        self.refuse_link_out_of_sandbox(path)?;
        let disk = Disk::default();
        disk.is_file(path).then(|| disk.read(path, Limit::File, budget)).transpose()
    }

    /// Whoever wrote a script also chose the links beside it, and a report would show what they lead to.
    fn refuse_link_out_of_sandbox(&self, path: &Path) -> Result<()> {
        let stays_inside = || Some(path.canonicalize().ok()?.starts_with(self.folder().canonicalize().ok()?));
        if !self.sandbox || !path.is_symlink() || stays_inside() == Some(true) {
            return Ok(());
        }
        let message =
            format!("`{}` is a link that does not lead to a file in its own folder", path.display());
        Err(Diagnostic::new(Code::Sandbox, message)
            .help("replace the link with a file, or run without `--sandbox` if you trust it"))
    }

    fn execute(&mut self, options: &TestOptions, budget: &Budget) -> Result<()> {
        let watch = budget.watch();
        self.refuse_link_out_of_sandbox(&self.path)?;
        let text = Disk::default().source(&self.path, Limit::Text, budget)?;
        // The script runs in its own folder, so that its transcript is the same from wherever it is tested.
        let source = Source::new(self.path.file_name().unwrap_or_default().to_string_lossy(), text.text());
        let mut is_chosen = self.is_whole;
        if !is_chosen {
            match suite::declarations(&source) {
                Some(tests) if tests.iter().any(|test| test.is_table || options.selects_test(&test.name)) => {
                }
                // A syntax error must not hide the test that the filter is meant for.
                None if options.filter.iter().any(|filter| text.text().contains(filter)) => is_chosen = true,
                others => {
                    self.names.extend(others.into_iter().flatten().map(|test| test.name));
                    return Ok(());
                }
            }
        }

        let streams = Capture::default();
        streams.0.borrow_mut().input =
            self.read_beside(&self.path.with_extension("stdin"), budget)?.unwrap_or_default();
        let mut world = World::new(streams.clone());
        world.budget = budget.clone();
        world.disk =
            (!self.sandbox).then(|| Disk::default().in_folder(self.path.with_file_name("")).with_programs());
        drop(watch);
        let (wants, keep) =
            (&|name: &str| is_chosen || options.selects_test(name), &mut |result| self.results.push(result));
        let ending = suite::run(&mut Interpreter::new(&LIBRARY, world), &streams, &source, wants, keep);
        (self.names, self.has_every_name) = (ending.names, ending.has_every_name);
        // Otherwise it ran only to learn the names in its tables, and the filter chose none of them.
        if is_chosen || !self.results.is_empty() || ending.unreached > 0 {
            self.results.insert(0, ending.top);
            self.warnings = std::mem::take(&mut streams.0.borrow_mut().warnings);
        }
        Ok(())
    }
}
