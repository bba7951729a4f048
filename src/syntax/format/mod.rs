//! The formatter. It changes nothing but white space, and keeps the author's line breaks.
//!
//! It works on pest's pairs, since the AST has forgotten brackets and spellings. What lies between
//! the pairs is punctuation, keywords and comments.

mod board;
mod layout;
mod page;
mod same;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::{Builder, parse_tree};
use crate::code::Code;
use crate::source::{Diagnostic, Result, Source};

/// A script in the standard style, or its first syntax error.
pub(crate) fn format(source: &Arc<Source>) -> Result<String> {
    let tree = parse_tree(source)?;
    // This finds the errors that the grammar lets pass, and bounds the depth of the walks below.
    Builder { source, depth: 0 }.block(tree.clone())?;
    let formatted = Source::new(source.name(), layout::script(tree.clone(), source.text()));
    if formatted.text() != source.text() && !same::script(tree, parse_tree(&formatted)?) {
        let message = format!("cannot format `{}`: the result would parse differently", source.name());
        return Err(Diagnostic::new(Code::IoFailed, message).help("this is a fault in the formatter"));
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
