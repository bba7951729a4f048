//! Runs scripts on several threads, and hands their results over in order.

use std::collections::{HashMap, VecDeque};
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use gardner_base::{Budget, Code, Stop};

use super::script::ScriptRun;
use crate::cli::App;
use crate::cli::options::TestOptions;
use crate::cli::supervisor::TEST_GRACE;
use crate::host::io_error;
use crate::source::Result;

const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// What a main thread usually has.
const STACK: usize = 8 << 20;

pub(super) fn run_each(
    app: &App,
    options: &TestOptions,
    scripts: &[PathBuf],
    mut take: impl FnMut(ScriptRun) -> Result<()>,
) -> Result<()> {
    let (sender, receiver) = mpsc::channel();
    let mut scheduler = Scheduler {
        app,
        options: Arc::new(options.clone()),
        scripts,
        workers: app.budget.threads().min(scripts.len()),
        waiting: (0..scripts.len()).map(|index| Job { index, is_alone: false }).collect(),
        running: Vec::new(),
        idle: Vec::new(),
        finished: HashMap::new(),
        sender,
    };
    for index in 0..scripts.len() {
        let run = loop {
            scheduler.start_jobs()?;
            if let Some(run) = scheduler.finished.remove(&index) {
                break run;
            }
            match receiver.recv_timeout(POLL_INTERVAL) {
                Ok((index, run)) => scheduler.finish(index, run.unwrap_or_else(|panic| resume_unwind(panic))),
                Err(_) => scheduler.abandon_stuck_jobs(),
            }
        };
        take(run)?;
    }
    Ok(())
}

struct Scheduler<'a> {
    app: &'a App,
    options: Arc<TestOptions>,
    scripts: &'a [PathBuf],
    workers: usize,
    waiting: VecDeque<Job>,
    running: Vec<Running>,
    /// The budgets of the jobs that have finished.
    idle: Vec<Budget>,
    finished: HashMap<usize, ScriptRun>,
    sender: mpsc::Sender<(usize, thread::Result<ScriptRun>)>,
}

#[derive(Clone, Copy)]
struct Job {
    /// Which script to run.
    index: usize,
    /// Whether no other script may run at the same time.
    is_alone: bool,
}

struct Running {
    job: Job,
    budget: Budget,
    /// When it was first seen to be over its time limit.
    late_since: Option<Instant>,
}

impl Scheduler<'_> {
    fn start_jobs(&mut self) -> Result<()> {
        let has_room = |running: &[Running], job: &Job| {
            running.len() < self.workers && running.iter().all(|other| !other.job.is_alone && !job.is_alone)
        };
        while let Some(job) = self.waiting.pop_front_if(|job| has_room(&self.running, job)) {
            let budget = self.idle.pop().unwrap_or_else(|| self.new_budget());
            self.running.push(Running { job, budget: budget.clone(), late_since: None });
            let (path, options) = (self.scripts[job.index].clone(), Arc::clone(&self.options));
            let (sandbox, sender) = (self.app.options.sandbox, self.sender.clone());
            let run = AssertUnwindSafe(move || ScriptRun::new(&path, &options, sandbox, &budget));
            let work = move || drop(sender.send((job.index, catch_unwind(run))));
            let started = thread::Builder::new().stack_size(STACK).spawn(work);
            started.map_err(|error| io_error("start", "a thread", &error))?;
        }
        Ok(())
    }

    fn finish(&mut self, index: usize, run: ScriptRun) {
        let Some(ended) = self.running.extract_if(.., |running| running.job.index == index).next() else {
            return;
        };
        self.idle.push(ended.budget);
        // The memory limit is on the whole process, so another script may be to blame.
        if self.workers > 1 && !ended.job.is_alone && run.error_of_kind(Code::MemoryLimit).is_some() {
            self.waiting.push_front(Job { index, is_alone: true });
        } else {
            self.finished.insert(index, run);
        }
    }

    /// A thread cannot be killed, so one that ignores its time limit runs on, and its result is dropped.
    fn abandon_stuck_jobs(&mut self) {
        let is_stuck = |running: &mut Running| {
            let is_late = running.budget.stop() == Some(Stop::Time);
            running.late_since = is_late.then(|| running.late_since.unwrap_or_else(Instant::now));
            running.late_since.is_some_and(|time| time.elapsed() > TEST_GRACE)
        };
        for Running { job, .. } in self.running.extract_if(.., is_stuck) {
            let run = ScriptRun::abandoned(&self.scripts[job.index], self.app.options.sandbox);
            self.finished.insert(job.index, run);
        }
    }

    fn new_budget(&self) -> Budget {
        // A limit that the user gave is shared out. Otherwise a long search may use the cores that others leave idle.
        let share =
            |all: NonZeroUsize| NonZeroUsize::new(all.get() / self.workers).unwrap_or(NonZeroUsize::MIN);
        let threads = self.app.options.threads.map(share);
        let budget = threads.into_iter().fold(self.app.budget.apart(), Budget::with_threads);
        self.app.supervisor.supervise_tests(&budget);
        if self.workers == 1 && !self.options.review {
            self.app.console.show_progress(budget)
        } else {
            budget
        }
    }
}
