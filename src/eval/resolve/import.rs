//! Reads imported files, each once, before anything runs; and resolves the names of one that has an alias.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use compact_str::{CompactString, format_compact};
use foldhash::HashMap;
use gardner_base::Code;
use gardner_base::limits::{self, Limit};

use super::globals::{Exports, Visible};
use super::{Declaration, Module, Resolver, Symbol};
use crate::eval::folder_of;
use crate::source::{Diagnostic, Result, Span, listed, nearest};
use crate::syntax;
use crate::syntax::ast::{Block, Expr, ExprKind, Link, LinkKind, Name, StatementKind};

/// How many of a file's names an error lists.
const LISTED_NAMES: usize = 12;

pub(super) fn has_imports(script: &Block) -> bool {
    script.statements.iter().any(|statement| matches!(statement.kind, StatementKind::Import { .. }))
}

impl Resolver<'_, '_> {
    pub(super) fn import(&mut self, path: &str, span: Span, alias: Option<&Name>) {
        let exports = match self.exports(path, span, alias.is_some()) {
            Ok(exports) => exports,
            Err(error) => {
                self.lacks_an_import = true;
                return self.report(error.locate(self.source.at(span), "imported here"));
            }
        };
        self.sources.extend(exports.sources.iter().map(|(path, source)| (path.clone(), Arc::clone(source))));
        exports.names.iter().for_each(|&(_, slot)| self.loader.globals.slots[slot as usize].shared = true);
        match alias {
            Some(alias) => {
                self.loader.globals.aliases.insert(exports.finished, exports.names);
                self.resolution.symbols.insert(alias.span.start, Symbol::Global(exports.finished));
                self.make_visible(&alias.text, Symbol::Global(exports.finished));
            }
            None => self.import_names(&exports, span),
        }
    }

    fn import_names(&mut self, exports: &Exports, span: Span) {
        for (name, slot) in exports.names.iter() {
            // A script's own functions are its own throughout.
            if self.hoisted.contains_key(name) {
                continue;
            }
            self.make_visible(name, Symbol::Global(*slot));
            let earlier = self.imported.insert(name.clone(), (exports.finished, span));
            if let Some((_, first)) = earlier.filter(|&(file, _)| file != exports.finished && name != "_") {
                let message = format!("two imports bring in `{name}`");
                let warning = self.error(Code::RepeatedName, message, span, "from here on, this one is used");
                let help = format!("to use both, write `import \"…\" as lib`, and then `lib.{name}`");
                self.warn(warning.label(self.source.at(first), "this also defines it").help(help));
            }
        }
    }

    fn exports(&mut self, path: &str, span: Span, has_alias: bool) -> Result<Exports> {
        let path: PathBuf = folder_of(self.source)
            .join(path)
            .components()
            .filter(|part| *part != Component::CurDir)
            .collect();
        let identity = self.loader.world.disk()?.identity(&path);
        let earlier = self.loader.globals.modules.get(&identity).cloned();
        if let Some(exports) = earlier.clone().filter(|exports| self.is_current(exports)) {
            return Ok(exports);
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
        // Functions keep their slots, so that what earlier entries of the REPL defined calls the new ones.
        let mut reserved = if has_alias { HashMap::default() } else { self.reserved.clone() };
        let is_function = |(_, slot): &&(_, u32)| {
            self.loader.globals.slots[*slot as usize].declaration == Declaration::Function
        };
        reserved.extend(earlier.iter().flat_map(|exports| exports.names.iter()).filter(is_function).cloned());
        let exports = self.load(&path, identity.clone(), span, reserved)?;
        self.reserved.retain(|name, slot| !exports.names.contains(&(name.clone(), *slot)));
        self.loader.globals.modules.insert(identity, exports.clone());
        Ok(exports)
    }

    /// Whether a file and those that it imports are as they were when an earlier entry of the REPL read them.
    fn is_current(&self, exports: &Exports) -> bool {
        let world = &self.loader.world;
        let read = |path| world.disk()?.source(path, Limit::Text, &world.budget);
        exports.finished >= self.loader.first_slot
            || exports.sources.iter().all(|(path, old)| read(path).is_ok_and(|new| new.text() == old.text()))
    }

    fn load(
        &mut self,
        path: &Path,
        identity: PathBuf,
        span: Span,
        reserved: HashMap<CompactString, u32>,
    ) -> Result<Exports> {
        let world = &self.loader.world;
        let source = world.disk()?.source(path, Limit::Text, &world.budget)?;
        let mut script = syntax::parse_within(&source, &world.budget)?;
        script.remove_tests();
        self.loader.importing.push((identity, source.name().to_owned()));
        let mut resolver = Resolver::new(self.loader, &source, Visible::default(), reserved);
        resolver.script(&mut script);
        let Resolver { resolution, defined, mut sources, .. } = resolver;
        self.loader.importing.pop();
        sources.insert(path.to_owned(), Arc::clone(&source));
        let finished = self.new_global(span, Declaration::Let);
        self.resolution.imports.insert(span.start, (Module { source, script, resolution }, finished));
        Ok(Exports { names: defined.into(), finished, sources: Arc::new(sources) })
    }

    /// Rewrites `lib.name…` and `lib.f(x)…` so that they start with one name, which then resolves like any other.
    pub(super) fn qualify(&mut self, expr: &mut Expr) {
        let ExprKind::Chain(head, links) = &mut expr.kind else { return };
        let ExprKind::Name(alias) = &head.kind else { return };
        let Some(symbol @ Symbol::Global(slot)) = self.symbols_of(alias).next() else { return };
        let Some(members) = self.loader.globals.members(slot) else { return };
        let (member, arguments) = match &mut links[0].kind {
            LinkKind::Field(member) => (member.clone(), None),
            LinkKind::Method(member, arguments) => (member.clone(), Some(std::mem::take(arguments))),
            _ => return,
        };
        let slots =
            members.iter().filter(|(name, _)| *name == member.text).map(|&(_, slot)| Symbol::Global(slot));
        let slots: Vec<Symbol> = slots.collect();
        if slots.is_empty() {
            self.report(self.unknown_member(alias, &member, members));
        }
        self.resolution.symbols.insert(alias.span.start, symbol);
        self.qualified.insert(member.span.start, slots);

        let name = Name { text: format_compact!("{}.{}", alias.text, member.text), span: member.span };
        **head = Expr { span: head.span.to(member.span), kind: ExprKind::Name(name) };
        match arguments {
            Some(arguments) => {
                let span = Span { start: member.span.end, end: links[0].span.end };
                links[0] = Link { kind: LinkKind::Call(arguments), span };
            }
            None if links.len() > 1 => drop(links.remove(0)),
            None => expr.kind = std::mem::replace(&mut head.kind, ExprKind::None),
        }
    }

    fn unknown_member(&self, alias: &Name, member: &Name, members: &[(CompactString, u32)]) -> Diagnostic {
        let message = format!("`{}` does not define `{}`", alias.text, member.text);
        let error = self.error(Code::UnknownName, message, member.span, "not defined");
        let names = members.iter().map(|(name, _)| name.as_str());
        match members.len() {
            0 => error.help("that file defines nothing at its top level"),
            1..=LISTED_NAMES => error
                .help(format!("it defines {}", listed(names.clone().map(|name| format!("`{name}`")), "and"))),
            _ => error,
        }
        .suggest(self.has_time_to_suggest().then(|| nearest(&member.text, names)).flatten())
    }

    pub(super) fn is_alias(&self, symbol: Symbol) -> bool {
        matches!(symbol, Symbol::Global(slot) if self.loader.globals.members(slot).is_some())
    }

    pub(super) fn misused_alias(&mut self, alias: &Name) {
        let message = format!("`{}` names an imported file, and is not a value", alias.text);
        let error = self.error(Code::Misplaced, message, alias.span, "a dot and a name must follow this");
        self.report(error.help(format!("write `{0}.name` or `{0}.f(x)`", alias.text)));
    }
}
