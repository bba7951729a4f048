//! Where a document leads: to the definitions of its names, and to the files that it imports.

use std::path::PathBuf;

use super::definition::Definition;
use super::document::{Document, touches};
use super::names;
use crate::eval::folder_of;
use crate::eval::resolve::Module;
use crate::source::{Location, Source, Span};
use crate::syntax::ast::StatementKind;

impl Document {
    /// Where the name under the cursor is defined, or the file that the import under it reads.
    pub(crate) fn definition(&self, cursor: usize) -> Option<Location> {
        if let Some((_, Definition::Variable(variable))) = names::at(self, cursor) {
            return Some(variable.place);
        }
        let module = self.analysis().module.as_ref()?;
        let (_, file) = imports_of(module).find(|(span, _)| touches(*span, cursor))?;
        Some(Source::new(file.to_string_lossy(), "").whole())
    }

    /// The files that it imports, directly or not, including those that could not be read.
    pub(crate) fn dependencies(&self) -> Vec<PathBuf> {
        let modules = self.analysis().module.iter().flat_map(Module::with_imports);
        modules.flat_map(imports_of).map(|(_, file)| file).collect()
    }
}

/// The span of each import as far as its path, and the file that it names.
fn imports_of(module: &Module) -> impl Iterator<Item = (Span, PathBuf)> {
    module.script.statements.iter().filter_map(|statement| match &statement.kind {
        StatementKind::Import { path, span, .. } => {
            Some((statement.span.to(*span), folder_of(&module.source).join(path)))
        }
        _ => None,
    })
}
