//! What the name under the cursor stands for, and where that is defined.

use serde_json::Value as Json;

use super::scope;
use super::workspace::{Document, Workspace};
use crate::eval::resolve::{Global, Globals, Meaning, Module, Origin};
use crate::eval::{Builtin, folder_of};
use crate::source::{Location, Source, Span};
use crate::stdlib::LIBRARY;
use crate::syntax::ast::StatementKind;
use crate::syntax::{self, Token};

/// The most of a definition's line that is quoted, in bytes.
const LONGEST_QUOTE: usize = 200;

pub(super) enum Subject {
    Builtin(&'static Builtin),
    Variable(Variable),
}

pub(super) struct Variable {
    /// Its name where it is defined.
    pub place: Location,
    pub origin: Origin,
}

impl From<&Global> for Variable {
    fn from(global: &Global) -> Variable {
        Variable { place: global.place.clone(), origin: global.origin }
    }
}

impl Variable {
    pub fn is_function(&self) -> bool {
        matches!(self.origin, Origin::Function | Origin::Lambda)
    }

    /// The line that defines it, with an ellipsis for what does not fit or stands on the lines below.
    pub fn headline(&self) -> String {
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
    pub fn about(&self) -> String {
        if self.origin == Origin::Parameter {
            return format!("`{}` is a parameter.", self.place.text());
        }
        let lines =
            (1..).map_while(|up| self.line(up)?.strip_prefix('#').filter(|line| !line.starts_with('!')));
        let mut lines: Vec<&str> = lines.map(|line| line.strip_prefix(' ').unwrap_or(line)).collect();
        lines.reverse();
        lines.join("\n")
    }

    /// The line that is so many above the definition.
    fn line(&self, up: usize) -> Option<&str> {
        let source = &self.place.source;
        let line = source.line_of(self.place.span.start as usize).checked_sub(up)?;
        Some(source.text()[source.line(line)?].trim())
    }
}

impl Subject {
    /// What the name that starts at a byte of a module stands for.
    pub fn resolved(module: &Module, globals: &Globals, start: u32) -> Option<Subject> {
        let subject = |meaning: &Meaning| match *meaning {
            Meaning::Builtin(index) => Subject::Builtin(LIBRARY.builtins[index as usize]),
            Meaning::Global(slot) => Subject::Variable(Variable::from(&globals.slots[slot as usize])),
            Meaning::Local(number) => {
                let local = &module.facts.locals[number as usize];
                Subject::Variable(Variable { place: module.source.at(local.span), origin: local.origin })
            }
        };
        match module.facts.callees.get(&start) {
            Some(callees) => Subject::called(callees.iter().map(subject).collect()),
            None => module.facts.meanings.get(&start).map(subject),
        }
    }

    /// A call looks past variables that hold no function. What a parameter holds cannot be known.
    fn called(candidates: Vec<Subject>) -> Option<Subject> {
        let is_plain = |subject: &Subject| matches!(subject, Subject::Variable(it) if !it.is_function());
        let likeliest = candidates.iter().position(|subject| !is_plain(subject)).unwrap_or(0);
        candidates.into_iter().nth(likeliest)
    }
}

/// The name that the cursor is in or just after, and what it stands for.
pub(super) fn at(workspace: &Workspace, document: &Document, cursor: usize) -> Option<(Span, Subject)> {
    let is_name = |token: &Token| matches!(token, Token::Name | Token::Function);
    let tokens = syntax::tokens(document.source.text());
    let (token, span) = tokens.into_iter().find(|(token, span)| is_name(token) && touches(*span, cursor))?;
    let analysis = workspace.analysis(document);
    if let Some(module) = &analysis.module {
        return Some((span, Subject::resolved(module, &analysis.globals, span.start)?));
    }
    let name = &document.source.text()[span.range()];
    let variables = scope::at(workspace, &document.source, span.end as usize).variables.into_iter().rev();
    let mut candidates = variables
        .filter(|it| it.place.text() == name)
        .map(Subject::Variable)
        .chain(builtin(name).map(Subject::Builtin));
    Some((
        span,
        if token == Token::Function { Subject::called(candidates.collect()) } else { candidates.next() }?,
    ))
}

pub(super) fn builtin(name: &str) -> Option<&'static Builtin> {
    LIBRARY.find(name).map(|index| LIBRARY.builtins[index as usize])
}

pub(super) fn touches(span: Span, cursor: usize) -> bool {
    (span.start as usize..=span.end as usize).contains(&cursor)
}

/// Where the name under the cursor is defined, or the file that the import under it reads.
pub(super) fn definition(workspace: &Workspace, document: &Document, cursor: usize) -> Option<Json> {
    if let Some((_, Subject::Variable(variable))) = at(workspace, document, cursor) {
        return workspace.location(&variable.place);
    }
    let statements = &workspace.analysis(document).module.as_ref()?.script.statements;
    let statement = statements.iter().find(|statement| touches(statement.span, cursor))?;
    let StatementKind::Import { path, .. } = &statement.kind else { return None };
    workspace.location(&Source::new(folder_of(&document.source).join(path).to_string_lossy(), "").whole())
}
