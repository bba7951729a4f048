//! A timeline in words: the story of its events, and the proof of its paradox.

use std::ops::Range;

use gardner_base::wording::counted;
use gardner_base::{Budget, Code, Fault};

use super::worldline::Hop;
use super::{Action, Entry, History, Outcome, Paradox, Reading, Timeline};

/// The most events that a story tells.
const MAX_ROWS: usize = 1000;

/// The headings of a story's table.
pub const COLUMNS: [&str; 5] = ["#", "event", "year", "futures", "what happens"];

/// What `explain` has to say.
pub struct Story {
    /// How many events come before the first row.
    pub skipped: usize,
    /// A row for each event, under [`COLUMNS`].
    pub rows: Vec<[String; 5]>,
    /// The verdict in words, or the error that `travel` gives.
    pub ending: Result<String, Fault>,
}

/// Runs a timeline, and describes its events in words.
pub fn tell(timeline: &Timeline, reading: Reading, budget: &Budget) -> Result<Story, Fault> {
    let history = History::record(timeline, reading, MAX_ROWS, budget)?;
    let other = disagreement(timeline, &history.outcome, reading, budget)?;
    let row = |entry: &Entry| {
        let (mut year, mut words) = (entry.step.to.to_string(), happening(entry));
        if let Some(paradox) = history.outcome.paradox.filter(|paradox| paradox.event == entry.index) {
            year = "paradox".to_owned();
            words = last_happening(entry, &paradox, &history, timeline.events().len() - entry.index - 1);
        } else if other.as_ref().is_some_and(|(blamed, _)| *blamed == Some(entry.index)) {
            words += &format!("; `{}` stops here", reading.other().name());
        }
        [(entry.index + 1).to_string(), entry.event.to_string(), year, entry.step.futures.to_string(), words]
    };
    let rows = history.entries.iter().map(row).collect();
    let skipped = history.entries.first().map_or(0, |entry| entry.index);
    let note = other.map(|(_, note)| note);
    let ending = match (&history.overrun, history.outcome.paradox) {
        (Some(fault), _) => Err(fault.clone()),
        (_, Some(paradox)) => Err(diagnose(&paradox, &history, note)),
        _ => {
            let note = note.map(|note| format!("\nNote: {note}."));
            Ok(format!("No paradox: {}.{}", safe_ending(&history.outcome), note.unwrap_or_default()))
        }
    };
    Ok(Story { skipped, rows, ending })
}

/// The error for a paradox, or else why there is none. Its marks count events, not bytes.
pub fn proof(
    timeline: &Timeline,
    outcome: &Outcome,
    reading: Reading,
    budget: &Budget,
) -> Result<Fault, Fault> {
    let note = disagreement(timeline, outcome, reading, budget)?.map(|(_, note)| note);
    if let Some(paradox) = outcome.paradox {
        return Ok(diagnose(&paradox, &History::record(timeline, reading, 0, budget)?, note));
    }
    let mut fault = Fault::new(Code::Paradox, format!("no paradox: {}", safe_ending(outcome)));
    if let Some(last) = timeline.events().len().checked_sub(1) {
        fault = fault.mark(last..last + 1, format!("ends safely, in year {}", outcome.year));
    }
    Ok(note.into_iter().fold(fault, Fault::help))
}

/// Such as "paradox at event 6: year 70 exists in two futures".
pub fn headline(paradox: &Paradox, history: &History) -> String {
    format!("paradox at event {}: {}", paradox.event + 1, cause(paradox, history))
}

/// Such as "he ends in year 65, with 3 futures".
pub fn safe_ending(outcome: &Outcome) -> String {
    format!("he ends in year {}, with {}", outcome.year, counted(outcome.futures, "future"))
}

/// If the other reading does not blame the same event as `own`: the event that it blames, and a remark.
fn disagreement(
    timeline: &Timeline,
    own: &Outcome,
    reading: Reading,
    budget: &Budget,
) -> Result<Option<(Option<usize>, String)>, Fault> {
    let (reading, name) = (reading.other(), reading.other().name());
    // The other reading has nothing to add if it runs out of years.
    let other = timeline.outcome(reading, budget).ok().filter(|other| blamed(other) != blamed(own));
    budget.check()?;
    let Some(other) = other else { return Ok(None) };
    let finding = match other.paradox {
        Some(paradox) => format!("a {}", headline(&paradox, &History::record(timeline, reading, 0, budget)?)),
        None => format!("no paradox: {}", safe_ending(&other)),
    };
    Ok(Some((blamed(&other), format!("`reading: \"{name}\"` finds {finding}"))))
}

fn diagnose(paradox: &Paradox, history: &History, note: Option<String>) -> Fault {
    let Paradox { event, year, target, fork, teleporter, .. } = *paradox;
    let at = |event: usize| -> Range<usize> { event..event + 1 };
    let blame = match teleporter {
        Some(_) => format!("carries him into the teleporter of year {year}"),
        None => format!("leaves year {year} for year {target}"),
    };
    let mut message = headline(paradox, history);
    if paradox.is_forward() {
        message += &format!(", which has {} futures", rival_count(history));
    }
    let mut fault = Fault::new(Code::Paradox, message).mark(at(event), blame);
    fault = fault.mark(at(fork.alternator), format!("time forks here, in year {}", fork.year));
    if fork.split != fork.alternator {
        fault = fault.mark(at(fork.split), format!("gives year {} its second future", fork.year));
    }
    if let Some(jump) = teleporter {
        fault = fault.mark(at(jump), format!("built that teleporter, which leads to year {target}"));
    }
    let why = paradox
        .is_forward()
        .then(|| "a jump across a fork cannot choose which of its futures to land in".to_owned());
    let help = [why, Some(advice(paradox)), note.map(|note| format!("note: {note}"))];
    fault.help(help.into_iter().flatten().collect::<Vec<_>>().join("\n"))
}

/// How many futures the jump to blame could land in, as a word if there are few.
fn rival_count(history: &History) -> String {
    const NUMBERS: [&str; 10] =
        ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    let count = history.rivals().len();
    NUMBERS.get(count).map_or_else(|| count.to_string(), |&word| word.to_owned())
}

fn cause(paradox: &Paradox, history: &History) -> String {
    let Paradox { target, fork, .. } = *paradox;
    if paradox.is_forward() {
        format!("the jump to year {target} crosses the fork of year {}", fork.year)
    } else if fork.rival > target {
        format!("year {target} exists in {} futures", rival_count(history))
    } else {
        format!("year {target} lies after the fork of year {}", fork.year)
    }
}

/// What would be safe in place of the event to blame.
fn advice(paradox: &Paradox) -> String {
    let Some(safe) = paradox.safe_event else { return "no jump from this year is safe".to_owned() };
    let ways = match (safe.target(paradox.year), safe.action()) {
        (Some(year), _) if year == paradox.fork.year => {
            return format!("the nearest safe jump is {safe}, to the fork's own year");
        }
        (_, Action::JumpTo(_)) => return format!("the nearest safe jump is {safe}"),
        (Some(year), _) => return format!("the nearest safe jump is {safe}, to year {year}"),
        (None, Action::Live(0)) => "leave this event out, or write `T+1`".to_owned(),
        (None, _) => format!("write `{safe}` to stop a year short of it, or `{safe} T+1`"),
    };
    format!(
        "a teleporter fires when he lives into its year: {ways} to land on it, which does not set it off\n\
         `repair` replaces only jumps, so it gives `none` here"
    )
}

fn blamed(outcome: &Outcome) -> Option<usize> {
    outcome.paradox.map(|paradox| paradox.event)
}

/// What an event did, in a few words.
pub fn happening(entry: &Entry) -> String {
    let step = entry.step;
    match entry.event.action() {
        Action::Live(0) | Action::Jump(0) => "nothing".to_owned(),
        Action::Alternator if step.fresh => "nothing: this future is already fresh".to_owned(),
        Action::Alternator if step.branch.is_some() => {
            format!("forks time at {}, into a fresh future", step.to)
        }
        Action::Alternator => format!("leaves an alternator at {}, with one future so far", step.to),
        Action::JumpTo(year) if year == step.from => format!("nothing: he is in year {year} already"),
        Action::Jump(_) | Action::JumpTo(_) => {
            let mut way = if step.to < step.from { "back" } else { "forward" }.to_owned();
            if matches!(entry.event.action(), Action::JumpTo(_)) {
                way += &format!(" {}", counted(step.to.abs_diff(step.from), "year"));
            }
            match step.fresh {
                true => format!("jumps {way}, from the very start of the fresh future"),
                false => format!("jumps {way}, leaving a teleporter at {}", step.from),
            }
        }
        Action::Live(years) => {
            let meeting = step.branch.map(|year| format!("meets the alternator of {year}: one more future"));
            let parts: Vec<_> = teleports(entry).into_iter().chain(meeting).collect();
            if parts.is_empty() { format!("lives {}", counted(years, "year")) } else { parts.join(", then ") }
        }
    }
}

fn last_happening(entry: &Entry, paradox: &Paradox, history: &History, ignored: usize) -> String {
    let mut parts = teleports(entry);
    parts.extend(paradox.teleporter.map(|_| format!("reaches the teleporter at {}", paradox.year)));
    let lead = if parts.is_empty() { String::new() } else { parts.join(", then ") + ": " };
    let rest = if ignored > 0 { format!("; {} ignored", counted(ignored, "event")) } else { String::new() };
    format!("{lead}{}{rest}", cause(paradox, history))
}

/// The teleporters that an event set off: a chain, then a loop.
fn teleports(entry: &Entry) -> Vec<String> {
    let (fired, laps) = (entry.step.fired, entry.step.laps);
    if !entry.is_whole() {
        let laps = if laps > 0 { format!(", {laps} of them back") } else { String::new() };
        return vec![format!("is teleported {fired} times{laps}")];
    }
    let (round, chain): (Vec<Hop>, Vec<Hop>) =
        entry.hops.iter().map(|&(hop, _)| hop).partition(|hop| hop.looped);
    let chain = match chain[..] {
        [] => None,
        [Hop { teleporter, .. }] => {
            Some(format!("is teleported from {} to {}", teleporter.from, teleporter.to))
        }
        [first, .., last] => {
            let (from, to) = (first.teleporter.from, last.teleporter.to);
            Some(format!("rides a chain of {} teleporters from {from} to {to}", chain.len()))
        }
    };
    chain.into_iter().chain(laps_of(&round)).collect()
}

fn laps_of(round: &[Hop]) -> Option<String> {
    let first = round.iter().map(|hop| hop.teleporter.to).min()?;
    let last = round.iter().map(|hop| hop.teleporter.from).max()?;
    let times = match round.iter().map(|hop| hop.times).min()? {
        1 => "once".to_owned(),
        2 => "twice".to_owned(),
        times => format!("{times} times"),
    };
    let through =
        if round.len() > 1 { format!(", through {} teleporters", round.len()) } else { String::new() };
    Some(format!("goes {times} round the loop from {first} to {last}{through}"))
}
