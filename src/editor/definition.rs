//! What a name stands for: a built-in, or a variable and the comment above it.

use std::sync::Arc;

use super::paragraph::Paragraph;
use crate::eval::resolve::{self, Declaration, Globals, Module, Symbol};
use crate::eval::{Builtin, Parameter};
use crate::source::{Location, Span};
use crate::stdlib::{LIBRARY, help};
use crate::syntax::ast::StatementKind;

/// The most of a definition's line that is quoted, in bytes.
const LONGEST_QUOTE: usize = 200;

pub(super) enum Definition {
    Builtin(&'static Builtin),
    Variable(Variable),
}

pub(super) struct Variable {
    /// Its name where it is defined.
    pub place: Location,
    pub declaration: Declaration,
    /// Whether it is the name after `import … as`.
    pub is_module: bool,
    function: Option<Arc<resolve::Definition>>,
}

impl Definition {
    pub fn of(name: &str, symbol: Symbol, module: &Module, globals: &Globals) -> Definition {
        let (place, declaration, function, alias) = match symbol {
            Symbol::Builtin(index) => return Definition::Builtin(LIBRARY.builtins[index as usize]),
            Symbol::Global(slot) => {
                let global = &globals.slots[slot as usize];
                let alias = globals.members(slot).and_then(|_| alias(module, name));
                (global.place.clone(), global.declaration, global.definition.clone(), alias)
            }
            Symbol::Local(number) => {
                let local = &module.resolution.locals[number as usize];
                (module.source.at(local.span), local.declaration, local.definition.clone(), None)
            }
        };
        let (is_module, place) = (alias.is_some(), alias.unwrap_or(place));
        Definition::Variable(Variable { place, declaration, is_module, function })
    }

    pub fn builtin(name: &str) -> Option<Definition> {
        LIBRARY.find(name).map(|index| Definition::Builtin(LIBRARY.builtins[index as usize]))
    }

    /// What the name in a span of a module stands for.
    pub fn resolved(module: &Module, globals: &Globals, span: Span) -> Option<Definition> {
        let (name, start) = (&module.source.text()[span.range()], span.start);
        let definition = |symbol: &Symbol| Definition::of(name, *symbol, module, globals);
        match module.resolution.callees.get(&start) {
            Some(callees) => Definition::called(callees.iter().map(definition).collect()),
            None => module.resolution.symbols.get(&start).map(definition),
        }
    }

    /// The candidate that a call most likely reaches, since it skips variables that hold no function.
    pub fn called(candidates: Vec<Definition>) -> Option<Definition> {
        let is_plain = |it: &Definition| matches!(it, Definition::Variable(it) if !it.is_function());
        let likeliest = candidates.iter().position(|candidate| !is_plain(candidate)).unwrap_or(0);
        candidates.into_iter().nth(likeliest)
    }

    pub fn parameters(&self) -> &[Parameter] {
        match self {
            Definition::Builtin(builtin) => builtin.parameters,
            Definition::Variable(variable) => variable.function.as_ref().map_or(&[], |it| &it.parameters),
        }
    }

    /// One line of code: a built-in's signature, or the line that defines a variable.
    pub fn headline(&self) -> String {
        match self {
            Definition::Builtin(builtin) => help::usage(builtin),
            Definition::Variable(variable) => variable.headline(),
        }
    }

    pub fn description(&self) -> Vec<Paragraph> {
        match self {
            Definition::Builtin(builtin) => Paragraph::parse(&help::markdown(builtin)),
            Definition::Variable(variable) => {
                variable.description().map(Paragraph::Prose).into_iter().collect()
            }
        }
    }
}

/// Where `import … as name` is. The resolver's slot is the file's, which can have several aliases.
fn alias(module: &Module, name: &str) -> Option<Location> {
    module.script.statements.iter().find_map(|statement| match &statement.kind {
        StatementKind::Import { alias: Some(alias), .. } if alias.text == name => {
            Some(module.source.at(alias.span))
        }
        _ => None,
    })
}

impl Variable {
    pub fn name(&self) -> &str {
        self.place.text()
    }

    pub fn is_function(&self) -> bool {
        matches!(self.declaration, Declaration::Function | Declaration::Lambda)
    }

    /// The line that defines it, with an ellipsis for what is too long or is on later lines.
    fn headline(&self) -> String {
        let line = self.line(0).unwrap_or_default();
        let quoted = &line[..line.floor_char_boundary(LONGEST_QUOTE)];
        let ending = match line.chars().next_back() {
            _ if quoted.len() < line.len() => "…",
            Some('{') => " … }",
            Some('[') => "…]",
            Some('(') => "…)",
            _ => "",
        };
        format!("{quoted}{ending}")
    }

    /// The comment directly above its definition, without the `#`s.
    fn description(&self) -> Option<String> {
        if self.declaration == Declaration::Parameter {
            let before = self.place.source.text()[..self.place.span.range().start].trim_end();
            let detail =
                if before.ends_with('&') { " Changing it changes the caller's variable." } else { "" };
            return Some(format!("`{}` is a parameter.{detail}", self.name()));
        }
        let lines =
            (1..).map_while(|up| self.line(up)?.strip_prefix('#').filter(|line| !line.starts_with('!')));
        let mut lines: Vec<&str> = lines.map(|line| line.strip_prefix(' ').unwrap_or(line)).collect();
        lines.reverse();
        Some(lines.join("\n")).filter(|comment| !comment.is_empty())
    }

    /// The line that is so many above the definition.
    fn line(&self, up: usize) -> Option<&str> {
        let source = &self.place.source;
        let line = source.line_of(self.place.span.start as usize).checked_sub(up)?;
        Some(source.text()[source.line(line)?].trim())
    }
}
