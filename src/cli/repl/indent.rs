//! Continues an unfinished entry on an indented line.

use std::sync::{Arc, Mutex};

use rustyline::{Cmd, ConditionalEventHandler, Event, EventContext, KeyCode, KeyEvent, RepeatCount};

use super::brackets::Brackets;
use crate::host::lock;
use crate::prompt::{self, pasted};
use crate::syntax::{self, Token};

/// Continuation lines start below the end of the prompt.
const MARGIN: &str = "    ";

pub(super) const LEVEL: &str = "  ";

pub(super) fn is_unfinished(entry: &str) -> bool {
    let last_line = entry.rsplit_once('\n').map(|(_, last)| last);
    // A paste that the terminal marks as one has no margin, and is whole.
    let comes_line_by_line = last_line.is_none_or(|last| last.starts_with(MARGIN));
    let entry =
        without_margin(entry.strip_prefix(":time").or(entry.strip_prefix(":profile")).unwrap_or(entry));
    !entry.starts_with(':')
        && (prompt::is_unfinished(&entry) || comes_line_by_line && pasted::is_unfinished_plaintext(&entry))
}

/// An entry as it would be written in a file, if every continuation line outside its strings has the margin.
pub(super) fn without_margin(entry: &str) -> String {
    let strings: Vec<_> =
        syntax::tokens(entry).into_iter().filter(|(token, _)| *token == Token::String).collect();
    let is_in_string = |at: usize| {
        let next = strings.partition_point(|(_, span)| span.range().end <= at);
        strings.get(next).is_some_and(|(_, span)| span.range().contains(&at))
    };
    let (mut plain, mut start) = (String::new(), 0);
    for line in entry.split_inclusive('\n') {
        plain += match line.strip_prefix(MARGIN) {
            _ if start == 0 || is_in_string(start - 1) => line,
            Some(rest) => rest,
            None if line.trim().is_empty() => line,
            None => return entry.to_owned(),
        };
        start += line.len();
    }
    plain
}

/// The indentation of a line that follows this text: one level more than the line of the innermost open bracket.
fn after(text: &str) -> String {
    let brackets = Brackets::of(text);
    match brackets.open.last() {
        _ if brackets.in_string => String::new(),
        Some(&bracket) => format!("{}{LEVEL}", of_line_at(text, bracket)),
        None if syntax::is_unfinished(text) => format!("{MARGIN}{LEVEL}"),
        None => MARGIN.to_owned(),
    }
}

fn of_line_at(text: &str, at: usize) -> &str {
    let Some(line_end) = text[..at].rfind('\n') else { return MARGIN };
    let line = &text[line_end + 1..];
    &line[..line.len() - line.trim_start_matches(' ').len()]
}

/// Handles Enter and the closing brackets. Clones share their state.
#[derive(Clone, Default)]
pub(super) struct Indenter {
    /// rustyline has no command that both replaces text and moves past it, apart from completion. So the new start
    /// of a line waits here for the completer.
    replacement: Arc<Mutex<Option<String>>>,
}

impl Indenter {
    pub fn keys() -> impl Iterator<Item = KeyEvent> {
        ['\r', '\n', ')', ']', '}'].into_iter().map(KeyEvent::from)
    }

    /// What must replace the current line up to the cursor, if a closing bracket has just started it.
    pub fn take_replacement(&self) -> Option<String> {
        lock(&self.replacement).take()
    }

    fn close(&self, typed: &str, closer: char) -> Option<Cmd> {
        typed.rsplit_once('\n').filter(|(_, line)| !line.is_empty() && line.trim().is_empty())?;
        let brackets = Some(Brackets::of(typed)).filter(|brackets| !brackets.in_string)?;
        let line = format!("{}{closer}", of_line_at(typed, *brackets.open.last()?));
        *lock(&self.replacement) = Some(line);
        Some(Cmd::Complete)
    }
}

impl ConditionalEventHandler for Indenter {
    fn handle(&self, event: &Event, _: RepeatCount, _: bool, context: &EventContext<'_>) -> Option<Cmd> {
        let typed = &context.line()[..context.pos()];
        match event.get(0)? {
            _ if context.input_mode() == rustyline::InputMode::Command => None,
            &KeyEvent(KeyCode::Char(closer @ (')' | ']' | '}')), _) => self.close(typed, closer),
            _ => is_unfinished(context.line()).then(|| Cmd::Insert(1, format!("\n{}", after(typed)))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_indented_once_for_the_brackets_of_the_line_above() {
        let indents =
            ["1 +", "f([{", "if a {\n      g(", "if a {\n      g('(') # (", "['open", "board {\n      1 2"];
        assert_eq!(indents.map(|text| after(text).len()), [6, 6, 8, 6, 0, 6]);
    }

    #[test]
    fn only_the_editors_margin_is_removed() {
        assert_eq!(without_margin("f(\n      'a\n    b',\n    )"), "f(\n  'a\n    b',\n)");
        assert_eq!(without_margin("if a {\n    1\n}"), "if a {\n    1\n}");
    }
}
