//! Finds the brackets of an entry that is still being typed, and so cannot be parsed.

use crate::syntax::{self, Token};

/// The state at the end of a text.
#[derive(Default)]
pub(super) struct Brackets {
    /// Where each bracket that is still open starts, outermost first.
    pub open: Vec<usize>,
    /// Where the pair that was closed last starts.
    pub last_closed: Option<usize>,
    pub in_string: bool,
}

impl Brackets {
    pub fn of(text: &str) -> Brackets {
        // One more letter joins a string only if that is open.
        let tokens = syntax::tokens(&format!("{text}x"));
        let in_string = tokens.last().is_some_and(|&(token, _)| token == Token::String);
        let (mut brackets, mut done) = (Brackets { in_string, ..Brackets::default() }, 0);
        let spans =
            tokens.iter().map(|(_, span)| span.range()).chain(std::iter::once(text.len()..text.len()));
        for span in spans {
            for at in done..span.start.min(text.len()) {
                match text.as_bytes()[at] {
                    b'(' | b'[' | b'{' => brackets.open.push(at),
                    b')' | b']' | b'}' => brackets.last_closed = brackets.open.pop(),
                    _ => {}
                }
            }
            done = span.end;
        }
        brackets
    }
}
