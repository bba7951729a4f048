//! What `gardner check` would say of a document, in the protocol's terms.

use std::path::Path;
use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::position;
use super::workspace::{Document, Workspace};
use crate::eval::resolve::Module;
use crate::source::{Diagnostic, Label, Location, Severity};

/// Nobody reads more than these, and an editor is slow to draw them.
const MOST: usize = 200;

pub(super) fn of(workspace: &Workspace, document: &Document) -> Vec<Json> {
    let analysis = workspace.analysis(document);
    let is_here = |label: &&Label| Arc::ptr_eq(&label.place.source, &document.source);
    let describe = |diagnostic: &Diagnostic| {
        let labels = diagnostic.labels();
        let place = labels.iter().find(is_here).map(|label| label.place.clone());
        let place = place.or_else(|| import_of(analysis.module.as_ref()?, labels));
        let place = place.unwrap_or_else(|| document.source.at(0..0usize));
        let related = labels.iter().filter(|label| label.place != place).filter_map(|label| {
            Some(json!({"location": workspace.location(&label.place)?, "message": label.message()}))
        });
        json!({
            "range": position::range(&place),
            "severity": if diagnostic.severity() == Severity::Warning { 2 } else { 1 },
            "source": "gardner",
            "code": diagnostic.code(),
            "message": message(diagnostic, labels.first().filter(|blamed| !is_here(blamed))),
            "relatedInformation": related.collect::<Vec<_>>(),
        })
    };
    analysis.diagnostics.iter().take(MOST).map(describe).collect()
}

/// A fault in another file says where it is.
fn message(diagnostic: &Diagnostic, elsewhere: Option<&Label>) -> String {
    let whereabouts = elsewhere.map(|blamed| {
        let file = Path::new(blamed.file()).file_name().unwrap_or_default().to_string_lossy();
        format!("{file}:{}:{}: ", blamed.line(), blamed.column())
    });
    let help = diagnostic.advice().map(|advice| format!("\nhelp: {advice}"));
    format!("{}{diagnostic}{}", whereabouts.unwrap_or_default(), help.unwrap_or_default())
}

/// The path of the import that leads to the file of one of some labels.
fn import_of(module: &Module, labels: &[Label]) -> Option<Location> {
    let is_labelled = |module: &Module| labels.iter().any(|at| Arc::ptr_eq(&at.place.source, &module.source));
    let leads_there =
        |(_, imported): &(Location, &Module)| imported.with_imports().into_iter().any(is_labelled);
    module.imports().find(leads_there).map(|(path, _)| path)
}
