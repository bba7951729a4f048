//! The formatter. It changes nothing but white space, and keeps the author's line breaks.
//!
//! It works on pest's pairs, since the AST has forgotten brackets and spellings. What lies between
//! the pairs is punctuation, keywords and comments.

mod board;
mod layout;
mod printer;
mod same;
#[cfg(test)]
pub(super) mod tests;

use std::sync::Arc;

use gardner_base::{Budget, Code};

use self::printer::Printer;
use super::build;
use super::windows::Statements;
use crate::source::{Diagnostic, Result, Source};

/// A script in the standard style, or its first syntax error.
pub(crate) fn format(source: &Arc<Source>, budget: &Budget) -> Result<String> {
    let (text, mut written) = (source.text(), 0);
    let mut printer = Printer::new(text);
    for parsed in Statements::new(source, budget) {
        let (base, pair) = parsed?;
        // This finds the errors that the grammar accepts, and bounds the depth of the walks below.
        let span = build(source, budget, (base, pair.clone()))?.span.range();
        layout::between_statements(&text[written..span.start], &mut printer);
        layout::statement(pair, &mut printer);
        written = span.end;
    }
    layout::between_statements(&text[written..], &mut printer);
    let formatted = Source::new(source.name(), printer.finish());
    if formatted.text() != text && !same::script(source, &formatted, budget)? {
        let message = format!("cannot format `{}`: the result would parse differently", source.name());
        return Err(Diagnostic::new(Code::IoFailed, message).help("this is a bug in the formatter"));
    }
    Ok(formatted.text().to_owned())
}

/// White space, as the grammars have it.
fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200B}' | '\u{FEFF}')
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_space).filter(|word| !word.is_empty())
}

/// A line without strings, as its code and any comment.
fn split_comment(line: &str) -> (&str, Option<&str>) {
    match line.find('#') {
        Some(start) => (&line[..start], Some(&line[start..])),
        None => (line, None),
    }
}
