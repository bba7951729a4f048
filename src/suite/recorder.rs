//! Follows a running script, and divides its output and its time between the top level and the tests.

use std::mem::{replace, take};

use foldhash::HashMap;
use gardner_base::clock::Instant;
use gardner_base::{Code, Stop, Watch};

use super::outline::Declaration;
use super::result::{Recording, TestResult};
use crate::eval::{TestCase, TestKind, TestObserver, World};
use crate::host::Capture;
use crate::source::{Diagnostic, Location, Result};
use crate::value::Value;

/// Each item gets the full time limit, so without this nothing would stop an endless table.
const MOST_ITEMS: usize = 1_000_000;

/// Which of a script's tests to run.
#[derive(Clone, Copy)]
pub(crate) struct Selection<'a> {
    pub declared: &'a [Declaration],
    /// Whether a name is wanted. Every table is evaluated, since only that gives the names of its items.
    pub wants: &'a dyn Fn(&str) -> bool,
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
    wants: &'a dyn Fn(&str) -> bool,
    listener: &'a mut dyn Listener,
    watch: Option<Watch>,
    /// Where each name comes from. Single tests are here from the start, so that no item takes one's snapshot.
    taken: HashMap<String, Location>,
    /// How many items the current table has had.
    items: usize,
    progress: Progress,
    top: Recording,
    since: Instant,
}

/// How far a script has got.
#[derive(Default)]
pub(super) struct Progress {
    /// How many `test` statements it has reached.
    pub statements: usize,
    pub names: Vec<String>,
    pub has_broken_table: bool,
}

impl<'a> Recorder<'a> {
    pub fn new(
        streams: &'a Capture,
        selection: Selection<'a>,
        world: &World,
        listener: &'a mut dyn Listener,
    ) -> Recorder<'a> {
        let singles = selection.declared.iter().filter(|test| !test.is_table);
        Recorder {
            streams,
            wants: selection.wants,
            listener,
            watch: Some(world.budget.watch()),
            taken: singles.map(|test| (test.name.clone(), test.place.clone())).collect(),
            items: 0,
            progress: Progress::default(),
            top: Recording::default(),
            since: Instant::now(),
        }
    }

    /// What the top level did, and how far it got.
    pub fn finish(mut self) -> (Recording, Progress) {
        self.extend_top_level();
        (self.top, self.progress)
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

    fn add_item(&mut self, item: &TestCase) -> Result<()> {
        let here = item.name_place.clone();
        self.items += 1;
        if self.items > MOST_ITEMS {
            return Err(Diagnostic::new(Code::SizeLimit, "a table is limited to 1,000,000 tests")
                .label(here, "this one has more")
                .help("to check more cases, write a loop inside one test"));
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
        self.progress.has_broken_table |= ended.is_err() || self.items == 0;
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
            self.add_item(test)?;
        } else {
            self.progress.statements += 1;
            self.items = 0;
        }
        if test.kind != TestKind::Table {
            self.progress.names.push(test.name.clone());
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
