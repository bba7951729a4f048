//! Finds the timelines in a text that holds several, such as a judge's input.

use std::ops::Range;

use gardner_base::wording::counted;
use gardner_base::{Budget, Code, Fault};

use super::mistakes::SEVERAL;
use super::read;

/// Where the timelines of a text are.
#[derive(Debug, PartialEq, Eq)]
pub struct Cases {
    /// The bytes of each timeline, for [`read`].
    pub timelines: Vec<Range<usize>>,
    /// A warning, if the number that was taken for a count could as well be an event.
    pub doubt: Option<Fault>,
}

/// Splits a text that has a timeline on each line, with or without a count of them on the first.
///
/// If no line has more than one event, as in a saved file, the timelines are separated by empty lines instead.
pub fn cases(text: &str, budget: &Budget) -> Result<Cases, Fault> {
    let mut timelines = Vec::new();
    for line in lines(text) {
        budget.check()?;
        timelines.push(line);
    }
    let count = timelines.first().and_then(|first| lone_number(text, first));
    let in_columns = timelines.iter().all(|line| has_one_item(&text[line.clone()], budget));
    let mut doubt = None;
    if in_columns && count.as_ref().is_some_and(|(count, _)| *count > 0 && *count == timelines.len() - 1) {
        doubt = count.as_ref().map(|(_, range)| {
            Fault::new(Code::BadEvent, "this number is taken for a count of timelines, but could be an event")
                .mark(range.clone(), "the count")
                .help("without `all: true`, the file is read as one timeline")
        });
    } else if in_columns {
        let is_apart = |a: &Range<usize>, b: &Range<usize>| {
            text[a.end..b.start].lines().any(|line| line.trim().is_empty())
        };
        let first_line = timelines.first().cloned();
        let paragraphs = timelines.chunk_by(|a, b| !is_apart(a, b));
        timelines = paragraphs.map(|lines| lines[0].start..lines[lines.len() - 1].end).collect();
        let is_counted = count.as_ref().is_some_and(|(count, _)| *count == 0 || timelines.len() > 1);
        if !is_counted || timelines.first() != first_line.as_ref() {
            return Ok(Cases { timelines, doubt });
        }
    }
    if let Some((count, range)) = count {
        timelines.remove(0);
        if count != timelines.len() {
            let message =
                format!("the count is {count}, but the file has {}", counted(timelines.len(), "timeline"));
            return Err(Fault::new(Code::BadEvent, message).mark(range, "the count").help(format!(
                "each timeline takes one line; if this number is a timeline itself, write it as `[{count}]`"
            )));
        }
    }
    Ok(Cases { timelines, doubt })
}

/// For a text that was read as one timeline of so many events: a warning, if its first line looks like a count.
pub fn suspected_count(text: &str, events: usize) -> Option<Fault> {
    let (count, range) = lone_number(text, &lines(text).next()?)?;
    let rest = || lines(text).skip(1);
    let (what, help) = match count {
        _ if count == 0 || count >= events => return None,
        _ if rest().take(count + 1).count() == count && count + 1 < events => ("timelines", SEVERAL),
        _ if count + 1 == events && count > 1 && rest().nth(1).is_none() => {
            ("events", "if it is one, leave it out")
        }
        _ => return None,
    };
    let message = format!("this number is read as years to live, but looks like a count of {what}");
    Some(Fault::new(Code::BadEvent, message).mark(range, "the first event").help(help))
}

/// The lines that have more than a comment, each with its line ending.
fn lines(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    text.split_inclusive('\n').filter_map(move |line| {
        end += line.len();
        (!code(line).is_empty()).then_some(end - line.len()..end)
    })
}

fn code(line: &str) -> &str {
    line.split('#').next().unwrap_or(line).trim()
}

/// The number that is all there is on a line, and its bytes.
fn lone_number(text: &str, line: &Range<usize>) -> Option<(usize, Range<usize>)> {
    let rest = text[line.clone()].trim_start();
    let start = line.end - rest.len();
    Some((code(rest).parse().ok()?, start..start + code(rest).len()))
}

fn has_one_item(line: &str, budget: &Budget) -> bool {
    let mut events = 0;
    let start = read(line, budget, |_, _| events += 1);
    !line.trim_start().starts_with('[') && start.is_ok_and(|start| events + usize::from(start.is_some()) == 1)
}
