//! The interpreter behind the Jupyter kernel.

use gardner::Budget;
use gardner::frontend::{self, CompletionKind, Document, Paragraph};
use pyo3::prelude::*;

use crate::convert::Converter;
use crate::worker::Worker;

/// What could be typed: the text, its kind and a line about it.
type Offer = (String, &'static str, String);

#[pyclass(frozen, module = "gardner._native")]
pub struct Console(Worker<frontend::Console>);

#[pymethods]
impl Console {
    #[new]
    fn new() -> PyResult<Console> {
        Ok(Console(Worker::start(Budget::default(), |link| {
            let budget = link.budget.borrow().clone();
            frontend::Console::new(link, budget).with_programs()
        })?))
    }

    /// Runs a cell, and gives its exit status.
    fn enter(&self, py: Python<'_>, cell: String) -> PyResult<u8> {
        self.0.run(&Converter::new(py), move |console| console.enter(&cell))
    }

    /// The character of the cell where the word before the cursor starts, and what that word could be.
    fn complete(&self, py: Python<'_>, before: &str, after: &str) -> PyResult<(usize, Vec<Offer>)> {
        let (word, offers) = self.at_cursor(py, before, after, |script, typed| {
            let Some(found) = script.complete(typed.len()) else { return (0, Vec::new()) };
            let word = &typed[found.start..];
            let fitting = found.items.into_iter().filter(|item| item.label.starts_with(word));
            let offers = fitting.map(|item| (item.label, kind(item.kind), item.detail));
            (word.chars().count(), offers.collect())
        })?;
        Ok((before.chars().count().saturating_sub(word), offers))
    }

    /// Help on what is at the cursor, as plain text and as Markdown.
    fn describe(&self, py: Python<'_>, before: &str, after: &str) -> PyResult<Option<(String, String)>> {
        self.at_cursor(py, before, after, |script, typed| {
            let (_, help) = script.hover(typed.len())?;
            let joined =
                |form: fn(&Paragraph) -> String| help.iter().map(form).collect::<Vec<_>>().join("\n\n");
            Some((joined(Paragraph::plain_text), joined(Paragraph::markdown)))
        })
    }
}

impl Console {
    /// Asks about a script of the earlier cells and this one, given its text up to the cursor.
    fn at_cursor<T: Send + 'static>(
        &self,
        py: Python<'_>,
        before: &str,
        after: &str,
        ask: impl FnOnce(&Document, &str) -> T + Send + 'static,
    ) -> PyResult<T> {
        let [before, after] = [before, after].map(|text| text.replace('\r', ""));
        self.0.run(&Converter::new(py), move |console| {
            let typed = console.code().to_owned() + &before;
            Ok(ask(&Document::new("<cell>", &(typed.clone() + &after)), &typed))
        })
    }
}

/// What IPython calls it, for which JupyterLab has an icon.
fn kind(kind: CompletionKind) -> &'static str {
    match kind {
        CompletionKind::Function => "function",
        CompletionKind::Field => "param",
        CompletionKind::Variable => "instance",
        CompletionKind::Module => "module",
        CompletionKind::Keyword => "keyword",
    }
}

/// Whether more lines must follow.
#[pyfunction]
pub fn is_unfinished(cell: &str) -> bool {
    frontend::is_unfinished(cell)
}
