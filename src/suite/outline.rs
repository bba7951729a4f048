//! What a script says about its tests, read without running it.

use std::sync::Arc;

use gardner_base::Code;

use crate::eval::with_stack;
use crate::source::{Diagnostic, Location, Severity, Source};
use crate::syntax::{self, ast::StatementKind};

/// A `test` statement.
pub(crate) struct Declaration {
    /// A table's name is as it is written.
    pub name: String,
    pub place: Location,
    pub is_table: bool,
}

/// A script's `test` statements in order, or `None` if it has a syntax error.
pub(crate) fn declarations(source: &Arc<Source>) -> Option<Vec<Declaration>> {
    with_stack(|| {
        let script = syntax::parse(source).ok()?;
        let tests = script.statements.iter().filter_map(|statement| match &statement.kind {
            StatementKind::Test(test) => Some(Declaration {
                name: test.name.text.to_string(),
                place: source.at(test.name.span),
                is_table: test.table.is_some(),
            }),
            _ => None,
        });
        Some(tests.collect())
    })
}

/// The code in the script's first `# expect: CODE` line, and a warning for each later one.
pub(super) fn expectation(source: &Arc<Source>) -> (Option<&str>, Vec<Diagnostic>) {
    let mut lines = (0..).map_while(|line| source.line(line)).filter_map(|line| {
        let comment = source.text()[line.clone()].trim().strip_prefix('#')?;
        Some((comment.trim().strip_prefix("expect:")?.trim(), source.at(line)))
    });
    let Some((code, first)) = lines.next() else { return (None, Vec::new()) };
    let warning = |(code, place): (&str, Location)| {
        let message = "only the first `# expect:` line counts, since a script stops at its first error";
        Diagnostic::new(Code::IgnoredExpect, message)
            .label(place, "this is ignored")
            .label(first.clone(), "the first")
            .help(format!("give each expected error its own test: `test \"name\" fails \"{code}\" {{ … }}`"))
            .with_severity(Severity::Warning)
    };
    (Some(code), lines.map(warning).collect())
}
