//! Reads imported files, each once, before anything runs.

use std::path::{Component, Path, PathBuf};

use super::globals::{Exports, Visible};
use super::{Meaning, Module, Origin, Resolver};
use crate::code::Code;
use crate::eval::folder_of;
use crate::limits::{self, Limit};
use crate::source::{Diagnostic, Result, Span};
use crate::syntax;
use crate::syntax::ast::{Block, StatementKind};

pub(super) fn has_imports(script: &Block) -> bool {
    script.statements.iter().any(|statement| matches!(statement.kind, StatementKind::Import { .. }))
}

impl Resolver<'_, '_> {
    pub(super) fn import(&mut self, path: &str, span: Span) {
        match self.exports(path, span) {
            Ok(exports) => {
                for (name, slot) in exports.names {
                    self.loader.globals.slots[slot as usize].shared = true;
                    // A script's own functions are its own throughout.
                    if !self.hoisted.contains_key(&name) {
                        self.reveal(&name, Meaning::Global(slot));
                    }
                }
            }
            Err(error) => {
                self.lacks_an_import = true;
                self.report(error.locate(self.source.at(span), "imported here"));
            }
        }
    }

    fn exports(&mut self, path: &str, span: Span) -> Result<Exports> {
        let path: PathBuf = folder_of(self.source)
            .join(path)
            .components()
            .filter(|part| *part != Component::CurDir)
            .collect();
        let identity = self.loader.world.disk()?.identity(&path);
        if let Some(exports) = self.loader.globals.modules.get(&identity) {
            return Ok(exports.clone());
        }
        let importing = &self.loader.importing;
        if let Some(start) = importing.iter().position(|(open, _)| *open == identity) {
            let names = importing[start..].iter().chain([&importing[start]]).map(|(_, name)| name.as_str());
            return Err(Diagnostic::new(Code::ImportCycle, "these files import each other")
                .help(names.collect::<Vec<_>>().join(" → ")));
        }
        if importing.len() > limits::NESTING {
            return Err(Limit::Nesting.into());
        }
        let exports = self.load(&path, identity.clone(), span)?;
        self.loader.globals.modules.insert(identity, exports.clone());
        Ok(exports)
    }

    fn load(&mut self, path: &Path, identity: PathBuf, span: Span) -> Result<Exports> {
        let world = &self.loader.world;
        let source = world.disk()?.source(path, Limit::Text, &world.budget)?;
        let script = syntax::parse(&source)?;
        self.loader.importing.push((identity, source.name().to_owned()));
        let mut resolver = Resolver::new(self.loader, &source, Visible::default());
        resolver.script(&script);
        let Resolver { facts, defined: names, .. } = resolver;
        self.loader.importing.pop();
        let finished = self.new_global(span, Origin::Let);
        self.facts.imports.insert(span.start, (Module { source, script, facts }, finished));
        Ok(Exports { names, finished })
    }
}
