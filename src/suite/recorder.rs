//! Follows a running script, and divides its output and its time between the top level and the tests.

use std::mem::{replace, take};
use std::sync::Arc;

use foldhash::HashMap;
use gardner_base::clock::Instant;
use gardner_base::wording::counted;
use gardner_base::{Code, Stop, Watch};

use super::outline::{Declaration, declarations};
use super::result::{Recording, TestResult};
use crate::eval::{TestCase, TestKind, TestObserver, World};
use crate::host::Capture;
use crate::source::{Diagnostic, Location, Result, Severity, Source};
use crate::value::Value;

/// Each item gets the full time limit, so without this nothing would stop an endless table.
const MOST_ITEMS: usize = 1_000_000;

/// What is known when a script has ended.
#[derive(Default)]
pub(crate) struct Ending {
    pub top: TestResult,
    /// The names of the tests in order, wanted or not.
    pub names: Vec<String>,
    /// False if there may be other names: the script could not be parsed, or a table failed or was not reached.
    pub has_every_name: bool,
    /// How many tables and wanted tests were not reached.
    pub unreached: usize,
}

/// Hears about each named test as it runs. A closure hears only the results.
pub(crate) trait Listener {
    fn started(&mut self, _name: &str) {}

    /// A table that fails has a result too, without having started.
    fn ended(&mut self, result: TestResult);
}

impl<F: FnMut(TestResult)> Listener for F {
    fn ended(&mut self, result: TestResult) {
        self(result);
    }
}

pub(super) struct Recorder<'a> {
    streams: &'a Capture,
    /// Whether to run a test. Every table is evaluated, since only that gives the names of its items.
    wants: &'a dyn Fn(&str) -> bool,
    listener: &'a mut dyn Listener,
    watch: Option<Watch>,
    /// Where each name comes from. Single tests are here from the start, so that no item takes one's snapshot.
    taken: HashMap<String, Location>,
    /// How many items the current table has had.
    items: usize,
    /// The `test` statements that have not been reached.
    ahead: std::vec::IntoIter<Declaration>,
    ending: Ending,
    top: Recording,
    since: Instant,
}

impl<'a> Recorder<'a> {
    pub fn new(
        streams: &'a Capture,
        source: &Arc<Source>,
        wants: &'a dyn Fn(&str) -> bool,
        world: &World,
        listener: &'a mut dyn Listener,
    ) -> Recorder<'a> {
        let declared = declarations(source);
        let singles = declared.iter().flatten().filter(|test| !test.is_table);
        Recorder {
            streams,
            wants,
            listener,
            watch: Some(world.budget.watch()),
            taken: singles.map(|test| (test.name.clone(), test.place.clone())).collect(),
            items: 0,
            ending: Ending { has_every_name: declared.is_some(), ..Ending::default() },
            ahead: declared.unwrap_or_default().into_iter(),
            top: Recording::default(),
            since: Instant::now(),
        }
    }

    /// Judges the top level, which should end in the `expected` error if there is one, and the tests not reached.
    pub fn finish(mut self, expected: Option<&str>, ended: Result<()>) -> Ending {
        self.extend_top_level();
        let mut ending = Ending { top: self.top.into_result(None, expected, ended), ..self.ending };
        for test in self.ahead {
            if test.is_table || (self.wants)(&test.name) {
                ending.unreached += 1;
                if ending.top.passed() {
                    let why = "it did not run, because the script ended above it";
                    self.listener.ended(TestResult::failed(Some(&test.name), why, None));
                }
            }
            ending.has_every_name &= !test.is_table;
            ending.names.extend((!test.is_table).then_some(test.name));
        }
        if let Some(failure) = ending.top.failure.as_mut().filter(|_| ending.unreached > 0) {
            *failure += &format!(", so {} did not run", counted(ending.unreached, "test"));
        }
        ending
    }

    /// Gives what follows the full time limit.
    fn restart_limits(&mut self, world: &World) -> Result<()> {
        if world.budget.stop() == Some(Stop::Cancelled) {
            return Err(Stop::Cancelled.into());
        }
        self.watch = None;
        self.watch = Some(world.budget.watch());
        Ok(())
    }

    fn cut(&mut self) -> Recording {
        let time = replace(&mut self.since, Instant::now()).elapsed();
        let streams = &mut *self.streams.0.borrow_mut();
        Recording { output: take(&mut streams.output), error_output: take(&mut streams.error_output), time }
    }

    fn extend_top_level(&mut self) {
        let Recording { output, error_output, time } = self.cut();
        self.top.output =
            if self.top.output.is_empty() { output } else { take(&mut self.top.output) + &output };
        self.top.error_output += &error_output;
        self.top.time += time;
    }

    fn add_item(&mut self, item: &TestCase, world: &mut World) -> Result<()> {
        let here = item.name_place.clone();
        self.items += 1;
        if self.items > MOST_ITEMS {
            return Err(Diagnostic::new(Code::SizeLimit, "a table is limited to 1,000,000 tests")
                .label(here, "this one has more")
                .help("to check more cases, write a loop inside one test"));
        }
        if self.items == 1 && item.name.contains('\n') {
            let warning = Diagnostic::new(Code::InvalidValue, "a test's name should fit on one line")
                .label(here.clone(), "the first item's does not")
                .help("a board or a timeline is interpolated as its drawing; write `{notation(x)}` or `{repr(x)}`");
            world.host.warn(&warning.with_severity(Severity::Warning));
        }
        let Some(other) = self.taken.insert(item.name.clone(), here.clone()) else { return Ok(()) };
        let message = format!("two tests have the name {}", Value::from(item.name.as_str()).brief());
        let error = Diagnostic::new(Code::RepeatedName, message)
            .label(here.clone(), format!("item {} gets that name", self.items))
            .help("interpolate something that identifies the item, as in `test \"size {n}\" for n in sizes`");
        Err(if other == here { error } else { error.label(other, "the other test") })
    }

    /// A table has a result of its own only if it has failed.
    fn table_failure(&mut self, table: &TestCase, ended: Result<()>) -> Option<Diagnostic> {
        self.ending.has_every_name &= ended.is_ok() && self.items > 0;
        let empty = || {
            Diagnostic::new(Code::Empty, "this table has no items, so it tests nothing")
                .label(table.name_place.clone(), "no test gets this name")
        };
        ended.err().or_else(|| (self.items == 0 && (self.wants)(&table.name)).then(empty))
    }
}

impl TestObserver for Recorder<'_> {
    fn begin(&mut self, test: &TestCase, world: &mut World) -> Result<bool> {
        if test.kind == TestKind::Item {
            self.add_item(test, world)?;
        } else {
            self.ahead.next();
            self.items = 0;
        }
        if test.kind != TestKind::Table {
            self.ending.names.push(test.name.clone());
            if !(self.wants)(&test.name) {
                return Ok(false);
            }
            self.listener.started(&test.name);
        }
        self.extend_top_level();
        self.restart_limits(world).map(|()| true)
    }

    fn end(&mut self, test: &TestCase, ended: Result<()>, world: &mut World) -> Result<()> {
        let ended = match ended {
            Err(interruption) if interruption.kind() == Code::Interrupted => return Err(interruption),
            ended if test.kind == TestKind::Table => self.table_failure(test, ended).map(Err),
            ended => Some(ended),
        };
        if let Some(ended) = ended {
            let result = self.cut().into_result(Some(test), test.fails.as_deref(), ended);
            self.listener.ended(result);
        }
        self.restart_limits(world)
    }
}
