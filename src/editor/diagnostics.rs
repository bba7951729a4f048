//! What `gardner check` reports for a document, with each diagnostic placed in that document.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::document::Document;
use crate::eval::resolve::Module;
use crate::source::{Diagnostic, Label, Location};

/// Nobody reads more than these, and an editor is slow to draw them.
const MOST: usize = 200;

/// An error or a warning that needs no run.
pub struct Problem<'a> {
    /// What to underline. For an error in another file, this is the import that leads there.
    pub range: Range<usize>,
    /// The message and its help.
    pub message: String,
    pub diagnostic: &'a Diagnostic,
}

impl Document {
    pub fn problems(&self) -> impl Iterator<Item = Problem<'_>> {
        self.analysis().diagnostics.iter().take(MOST).map(|diagnostic| {
            let is_here = |label: &&Label| Arc::ptr_eq(&label.place.source, &self.source);
            let labels = diagnostic.labels();
            let place = labels.iter().find(is_here).map(|label| label.place.clone());
            let place = place.or_else(|| import_of(self.analysis().module.as_ref()?, labels));
            let message = message(diagnostic, labels.first().filter(|blamed| !is_here(blamed)));
            Problem { range: place.map_or(0..0, |place| place.span.range()), message, diagnostic }
        })
    }
}

/// The message for an error in another file starts with its position there.
fn message(diagnostic: &Diagnostic, elsewhere: Option<&Label>) -> String {
    let position = elsewhere.map(|blamed| {
        let file = Path::new(blamed.file()).file_name().unwrap_or_default().to_string_lossy();
        format!("{file}:{}:{}: ", blamed.line(), blamed.column())
    });
    let help = diagnostic.advice().map(|advice| format!("\nhelp: {advice}"));
    format!("{}{diagnostic}{}", position.unwrap_or_default(), help.unwrap_or_default())
}

/// The path of the import that leads to the file of one of some labels.
fn import_of(module: &Module, labels: &[Label]) -> Option<Location> {
    let is_labelled = |module: &Module| labels.iter().any(|at| Arc::ptr_eq(&at.place.source, &module.source));
    let leads_there =
        |(_, imported): &(Location, &Module)| imported.with_imports().into_iter().any(is_labelled);
    module.imports().find(leads_there).map(|(path, _)| path)
}
