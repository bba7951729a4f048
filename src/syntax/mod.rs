//! From a script's text to its AST.

pub(crate) mod ast;
mod atom;
mod error;
mod expression;
mod format;
mod format_spec;
mod literal;
mod operator;
mod statement;
mod tokens;

use std::sync::Arc;

use pest::Parser as _;
use pest::error::InputLocation;

use self::error::Mistake;
pub(crate) use self::format::format;
pub(crate) use self::format_spec::{Alignment, FormatSpec};
pub(crate) use self::grammar::Rule;
pub(crate) use self::tokens::{Token, tokens};
use crate::code::Code;
use crate::limits::{self, Limit};
use crate::source::{Diagnostic, Result, Source, Span};

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "../grammar/script.pest"]
    pub(super) struct Grammar;
}

type Pair<'a> = pest::iterators::Pair<'a, Rule>;
type Pairs<'a> = pest::iterators::Pairs<'a, Rule>;

/// The words that cannot name a variable.
pub(crate) const KEYWORDS: [&str; 19] = [
    "and", "assert", "break", "continue", "else", "false", "fn", "for", "if", "import", "in", "let", "none",
    "not", "or", "return", "true", "try", "while",
];

/// The words that are kept for later versions of the language.
pub(crate) const RESERVED: [&str; 6] = ["as", "const", "loop", "match", "pub", "yield"];

/// Parses a script, or gives its first syntax error.
pub(crate) fn parse(source: &Arc<Source>) -> Result<ast::Block> {
    Builder { source, depth: 0 }.block(parse_tree(source)?)
}

/// Whether more lines could complete this text: it stops inside a bracket or after an operator.
pub(crate) fn is_unfinished(text: &str) -> bool {
    let pairs = grammar::Grammar::parse(Rule::script, text);
    pairs.ok().and_then(|pairs| Mistake::find(pairs, text)).is_some_and(|mistake| mistake.is_unfinished())
}

/// Whether a text is one word, such as a map's key that needs no quotes.
pub(crate) fn is_word(text: &str) -> bool {
    if text.is_ascii() {
        let is_part = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
        return text.bytes().all(is_part) && text.starts_with(|first: char| !first.is_ascii_digit());
    }
    grammar::Grammar::parse(Rule::key, text).is_ok_and(|pairs| pairs.as_str() == text)
}

/// The script as pest sees it, once it is known to leave nothing out.
fn parse_tree(source: &Arc<Source>) -> Result<Pair<'_>> {
    if source.text().len() > limits::TEXT_BYTES {
        return Err(Diagnostic::from(Limit::Text).label(source.at(0..0usize), "this script"));
    }
    // The grammar accepts every text, so pest gives up only when it runs out of stack.
    let mut pairs = grammar::Grammar::parse(Rule::script, source.text()).map_err(|error| {
        let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
        Diagnostic::from(Limit::Nesting).label(source.whole().part(at..at + 1), "too deep by here")
    })?;
    match Mistake::find(pairs.clone(), source.text()) {
        Some(mistake) => Err(mistake.explain(source)),
        None => Ok(next(&mut pairs)),
    }
}

/// Turns pest's pairs into the AST.
struct Builder<'a> {
    source: &'a Arc<Source>,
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

    fn error(&self, code: Code, message: impl Into<String>, span: Span, label: &str) -> Diagnostic {
        Diagnostic::new(code, message).label(self.source.at(span), label)
    }
}

fn span_of(pair: &Pair<'_>) -> Span {
    (pair.as_span().start()..pair.as_span().end()).into()
}

fn next<'a>(pairs: &mut impl Iterator<Item = Pair<'a>>) -> Pair<'a> {
    pairs.next().expect("the grammar requires this part")
}

/// The next pair, if it is of this rule.
fn next_if<'a>(pairs: &mut Pairs<'a>, rule: Rule) -> Option<Pair<'a>> {
    pairs.peek().filter(|pair| pair.as_rule() == rule).and_then(|_| pairs.next())
}
