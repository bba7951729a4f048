//! From a script's text to its AST.

pub(crate) mod ast;
mod atom;
mod error;
mod expression;
mod format;
mod format_spec;
mod grammar;
pub(crate) mod habits;
mod literal;
mod operator;
mod statement;
mod tokens;
pub(crate) mod visit;
mod windows;
mod words;

use std::sync::Arc;

use gardner_base::limits::{self, Limit};
use gardner_base::{Budget, Code};
use pest::Parser as _;

use self::error::SyntaxError;
pub(crate) use self::format::format;
pub(crate) use self::format_spec::{Alignment, FormatSpec};
use self::grammar::{Grammar, Pair, Pairs, Rule, next, next_if};
pub(crate) use self::tokens::{Token, tokens};
use self::windows::Statements;
pub(crate) use self::words::{KEYWORDS, is_name, is_word};
use crate::source::{Diagnostic, Result, Source, Span};

/// [`parse_within`] the default budget.
pub(crate) fn parse(source: &Arc<Source>) -> Result<ast::Block> {
    parse_within(source, &Budget::default())
}

/// Parses a script, or gives its first syntax error.
pub(crate) fn parse_within(source: &Arc<Source>, budget: &Budget) -> Result<ast::Block> {
    let statements = Statements::new(source, budget).map(|parsed| build(source, budget, parsed?));
    Ok(ast::Block { statements: statements.collect::<Result<_>>()?, span: source.whole().span })
}

fn build(source: &Arc<Source>, budget: &Budget, (base, pair): (usize, Pair<'_>)) -> Result<ast::Statement> {
    Builder { source, budget, base, depth: 0 }.statement(pair)
}

/// Whether more lines could complete this text: it stops inside a bracket or after an operator.
pub(crate) fn is_unfinished(text: &str) -> bool {
    let pairs = Grammar::parse(Rule::script, text).ok();
    pairs.and_then(|pairs| SyntaxError::find(pairs, text, 0)).is_some_and(|error| error.is_unfinished())
}

/// Turns pest's pairs into the AST.
struct Builder<'a> {
    source: &'a Arc<Source>,
    budget: &'a Budget,
    /// The offset in the script that the pairs' positions are relative to.
    base: usize,
    depth: usize,
}

impl Builder<'_> {
    /// Builds something one level deeper. Every later pass recurses, and relies on this limit.
    fn nested<T>(&mut self, span: Span, build: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == limits::NESTING {
            let opening = self.source.at(span).part(0..1usize);
            return Err(Diagnostic::from(Limit::Nesting).label(opening, "this is one level too deep"));
        }
        self.depth += 1;
        let built = build(self);
        self.depth -= 1;
        built
    }

    /// Builds a node from each pair. The vector has no spare capacity, which would double the size of the AST.
    fn each<'p, T>(
        &mut self,
        pairs: Pairs<'p>,
        build: impl Fn(&mut Self, Pair<'p>) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut nodes = Vec::with_capacity(pairs.len());
        for pair in pairs {
            self.budget.check()?;
            nodes.push(build(self, pair)?);
        }
        Ok(nodes)
    }

    fn span(&self, pair: &Pair<'_>) -> Span {
        (self.base + pair.as_span().start()..self.base + pair.as_span().end()).into()
    }

    fn name(&self, pair: &Pair<'_>) -> ast::Name {
        ast::Name { text: pair.as_str().into(), span: self.span(pair) }
    }

    fn error(&self, code: Code, message: impl Into<String>, span: Span, label: &str) -> Diagnostic {
        Diagnostic::new(code, message).label(self.source.at(span), label)
    }
}
