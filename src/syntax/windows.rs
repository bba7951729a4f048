//! Parses a script's top-level statements a window of text at a time.
//!
//! pest needs about a hundred bytes for each byte that it parses, and cannot be interrupted. Windows keep that
//! memory small, and let the budget be checked between them.

use std::sync::Arc;

use gardner_base::Budget;
use gardner_base::limits::{self, Limit};
use pest::Parser as _;
use pest::error::InputLocation;

use super::error::SyntaxError;
use super::grammar::{Grammar, Pair, Pairs, Rule, next};
use crate::source::{Diagnostic, Result, Source};

const WINDOW_BYTES: usize = 1 << 16;

/// A window that holds too few statements grows by this factor.
const GROWTH: usize = 4;

/// The size of one entry in pest's token queue.
const TOKEN_BYTES: usize = 40;

/// A window's last statement may be cut off, and the one before it may have looked ahead into the cut.
const UNCERTAIN: usize = 2;

/// Each top-level statement, with the offset in the script that its pairs' positions are relative to.
/// The first syntax error ends the sequence.
pub(super) struct Statements<'a> {
    source: &'a Arc<Source>,
    budget: &'a Budget,
    window_bytes: usize,
    parsed: std::vec::IntoIter<(usize, Pair<'a>)>,
    /// Where the next window starts, if there is one.
    resume: Option<usize>,
}

impl<'a> Statements<'a> {
    pub fn new(source: &'a Arc<Source>, budget: &'a Budget) -> Statements<'a> {
        Statements { source, budget, window_bytes: WINDOW_BYTES, parsed: Default::default(), resume: Some(0) }
    }

    fn parse_from(&mut self, start: usize) -> Result<Vec<(usize, Pair<'a>)>> {
        let text = self.source.text();
        if text.len() > limits::TEXT_BYTES {
            return Err(Diagnostic::from(Limit::Text).label(self.source.at(0..0usize), "this script"));
        }
        if start == 0 {
            self.source.whole().refuse_nul()?;
        }
        let (mut length, mut needed) = (self.window_bytes, 0);
        loop {
            let stopped =
                |stop| Diagnostic::from(stop).label(self.source.at(start..start), "while parsing this");
            self.budget.reserve(needed as u64).map_err(stopped)?;
            let end = text.ceil_char_boundary(start + length);
            let pairs = self.parse_window(start, end)?;
            let is_statement = |pair: &Pair<'_>| !matches!(pair.as_rule(), Rule::EOI | Rule::no_end);
            let statements = next(&mut pairs.clone()).into_inner().filter(is_statement);
            let mut statements: Vec<_> = statements.map(|pair| (start, pair)).collect();
            if end == text.len() {
                return SyntaxError::find(pairs, text, start)
                    .map_or(Ok(statements), |error| Err(error.explain(self.source)));
            }
            if statements.len() > UNCERTAIN {
                let certain = statements.len() - UNCERTAIN;
                self.resume = Some(start + statements[certain].1.as_span().start());
                statements.truncate(certain);
                return Ok(statements);
            }
            let grown = (length * GROWTH).min(text.len() - start);
            needed = (pairs.tokens().len() * TOKEN_BYTES / length).saturating_mul(grown);
            length = grown;
        }
    }

    fn parse_window(&self, start: usize, end: usize) -> Result<Pairs<'a>> {
        // The grammar accepts every text, so pest fails only when it runs out of stack.
        Grammar::parse(Rule::script, &self.source.text()[start..end]).map_err(|error| {
            let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
            let location = self.source.whole().part(start + at..start + at + 1);
            Diagnostic::from(Limit::Nesting).label(location, "too deep by here")
        })
    }
}

impl<'a> Iterator for Statements<'a> {
    type Item = Result<(usize, Pair<'a>)>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.parsed.len() == 0 {
            let start = self.resume.take()?;
            match self.parse_from(start) {
                Ok(statements) => self.parsed = statements.into_iter(),
                Err(error) => return Some(Err(error)),
            }
        }
        self.parsed.next().map(Ok)
    }
}

#[cfg(test)]
mod tests {
    use gardner_base::Code;

    use super::*;
    use crate::syntax::format::tests::cases;

    /// Every pair's rule and position, or the error.
    fn parsed(text: &str, window_bytes: usize) -> Result<Vec<(Rule, usize, usize)>, String> {
        let (source, budget) = (Source::new("test.gdn", text), Budget::default());
        let mut found = Vec::new();
        for statement in (Statements { window_bytes, ..Statements::new(&source, &budget) }) {
            let (base, pair) = statement.map_err(|error| error.render())?;
            let pairs = [pair.clone()].into_iter().chain(pair.into_inner().flatten());
            found.extend(
                pairs.map(|pair| (pair.as_rule(), base + pair.as_span().start(), pair.as_str().len())),
            );
        }
        Ok(found)
    }

    #[test]
    fn the_size_of_the_window_makes_no_difference() {
        let continued = "1;2;if a { 1 }\n\n# why\nelse { 2 };3;x\n\n.f()\nboard b\n{ 1 _ };(a,\nb) => a;4;5";
        for size in 1..continued.len() {
            assert_eq!(parsed(continued, size), parsed(continued, WINDOW_BYTES), "{size}");
        }
        for (index, script) in cases().iter().enumerate() {
            assert_eq!(parsed(script, 1 + index % 40), parsed(script, WINDOW_BYTES), "{script}");
        }
    }

    #[test]
    fn a_cancelled_budget_stops_the_parser() {
        let budget = Budget::default();
        budget.cancel();
        let error = crate::syntax::parse_within(&Source::new("test.gdn", "1"), &budget).unwrap_err();
        assert_eq!(error.kind(), Code::Interrupted);
    }
}
