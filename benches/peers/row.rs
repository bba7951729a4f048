//! One line of a table: a job, done by gardner and by a peer.

use std::io;
use std::time::Duration;

use crate::command::{Command, Outcome};

/// Each command is run this often, in turn with the others, and its median counts.
pub const RUNS: usize = 5;

/// A command is not run again once it has taken this long in all.
const ENOUGH: Duration = Duration::from_secs(10);

/// A job to time. Every run of it must give the same answer.
pub struct Row {
    name: &'static str,
    job: String,
    ours: Command,
    peer: Option<Command>,
    expected: Option<String>,
    prepare: Box<dyn Fn() -> io::Result<()>>,
    remark: Option<Box<dyn Fn() -> io::Result<String>>>,
}

impl Row {
    pub const HEADING: &str = "\
        | Row | Job | Peer | One thread | Ratio | All threads | Ratio | Peer's memory | Memory |\n\
        |---|---|--:|--:|--:|--:|--:|--:|--:|";

    /// `job` says what is done. If gardner prints a line after its answer, that is added to it.
    pub fn new(name: &'static str, job: impl Into<String>, ours: Command) -> Row {
        Row {
            name,
            job: job.into(),
            ours,
            peer: None,
            expected: None,
            prepare: Box::new(|| Ok(())),
            remark: None,
        }
    }

    pub fn beside(self, peer: Command) -> Row {
        Row { peer: Some(peer), ..self }
    }

    /// Gives the right answer, for a job that has no peer to agree with.
    pub fn expect(self, answer: impl ToString) -> Row {
        Row { expected: Some(answer.to_string()), ..self }
    }

    /// Does something, untimed, before every run. An error of the kind `NotFound` skips the row.
    pub fn prepare(self, prepare: impl Fn() -> io::Result<()> + 'static) -> Row {
        Row { prepare: Box::new(prepare), ..self }
    }

    /// Adds to the job something that is worked out, untimed, after the runs.
    pub fn remark(self, remark: impl Fn() -> io::Result<String> + 'static) -> Row {
        Row { remark: Some(Box::new(remark)), ..self }
    }

    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Gives a line of a Markdown table, or `None` if the row is skipped.
    pub fn measure(&self) -> io::Result<Option<String>> {
        if let Err(why) = (self.prepare)() {
            return self.skip_if_missing(why, "the row").map(|()| None);
        }
        let one_thread = self.ours.clone().on_one_thread();
        let mut commands = [self.peer.as_ref(), Some(&one_thread), Some(&self.ours)];
        let mut runs = [Vec::new(), Vec::new(), Vec::new()];
        for _ in 0..RUNS {
            for (slot, runs) in commands.iter_mut().zip(&mut runs) {
                let spent: Duration = runs.iter().map(|run: &Outcome| run.time).sum();
                let Some(command) = slot.filter(|_| spent < ENOUGH) else { continue };
                (self.prepare)()?;
                match command.run() {
                    Ok(outcome) => runs.push(outcome),
                    Err(why) => *slot = self.skip_if_missing(why, command.program()).map(|()| None)?,
                }
            }
        }
        check_answers(self.expected.iter().chain(runs.iter().flatten().map(|run| &run.answer)))?;
        let [peer, one, all] = runs.map(median);
        let remark = self.remark.as_ref().map(|remark| remark()).transpose()?;
        Ok(one.zip(all).map(|(one, all)| self.line(peer.as_ref(), &one, &all, remark.as_deref())))
    }

    fn skip_if_missing(&self, why: io::Error, what: &str) -> io::Result<()> {
        if why.kind() != io::ErrorKind::NotFound {
            return Err(why);
        }
        eprintln!("{}: skipping {what}: {why}", self.name);
        Ok(())
    }

    fn line(&self, peer: Option<&Outcome>, one: &Outcome, all: &Outcome, remark: Option<&str>) -> String {
        let of_peer = |cell: &dyn Fn(&Outcome) -> String| peer.map_or("–".to_owned(), cell);
        let ratio =
            |ours: &Outcome| of_peer(&|peer| format!("{:.1}×", peer.time.div_duration_f64(ours.time)));
        let remark =
            remark.or(all.output.lines().nth(1)).map(|remark| format!("; {remark}")).unwrap_or_default();
        let cells = [
            format!("`{}`", self.name),
            format!("{}{remark}", self.job),
            of_peer(&time),
            time(one),
            ratio(one),
            time(all),
            ratio(all),
            of_peer(&memory),
            memory(all),
        ];
        format!("| {} |", cells.join(" | "))
    }
}

pub fn check_answers<'a>(answers: impl Iterator<Item = &'a String>) -> io::Result<()> {
    let mut answers: Vec<&String> = answers.collect();
    answers.dedup();
    if answers.len() > 1 { Err(io::Error::other(format!("the answers differ: {answers:?}"))) } else { Ok(()) }
}

pub fn median(mut runs: Vec<Outcome>) -> Option<Outcome> {
    runs.sort_by_key(|run| run.time);
    let middle = runs.len() / 2;
    runs.into_iter().nth(middle)
}

pub fn time(run: &Outcome) -> String {
    match run.time.as_secs_f64() {
        seconds @ ..0.1 => format!("{:.1} ms", seconds * 1e3),
        seconds @ ..1.0 => format!("{:.0} ms", seconds * 1e3),
        seconds => format!("{seconds:.2} s"),
    }
}

pub fn memory(run: &Outcome) -> String {
    format!("{:.1} MB", run.peak_bytes as f64 / 1e6)
}
