//! Syntax highlighting: the kinds of [`syntax::tokens`], refined by what each name means.

use std::ops::Range;

use super::definition::Definition;
use super::document::Document;
use crate::eval::resolve::Declaration;
use crate::syntax::{self, Token};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Highlight {
    Comment,
    Keyword,
    Number,
    String,
    Variable,
    Parameter,
    Property,
    /// A word in a literal that is not a plain number: a blank, a jump or a rule.
    Notation,
    Function,
    Builtin,
    Module,
}

impl Document {
    /// The highlights in order. None is empty, and none spans lines, since not every editor allows that.
    pub fn highlight(&self) -> impl Iterator<Item = (Range<usize>, Highlight)> {
        let (text, analysis) = (self.source.text(), self.analysis());
        let mut words: Vec<(&str, Highlight)> = Vec::new();
        let mut in_pattern = false;
        for (token, span) in syntax::tokens(text) {
            let word = &text[span.range()];
            let definition = || Definition::resolved(analysis.module.as_ref()?, &analysis.globals, span);
            let highlight = match token {
                Token::Body if !in_pattern => {
                    words.extend(word.split('\n').flat_map(notation));
                    continue;
                }
                Token::Keyword if matches!(word, "board" | "timeline" | "rule" | "pattern") => {
                    in_pattern = word == "pattern";
                    Highlight::Keyword
                }
                Token::Keyword | Token::Constant => Highlight::Keyword,
                Token::Comment => Highlight::Comment,
                Token::Number => Highlight::Number,
                Token::String | Token::Body => Highlight::String,
                Token::Name | Token::Function | Token::Field => match definition() {
                    Some(definition) => of_definition(&definition, token),
                    None if token == Token::Field || text[span.end as usize..].starts_with(':') => {
                        Highlight::Property
                    }
                    None if token == Token::Name => Highlight::Variable,
                    None => Definition::builtin(word).map_or(Highlight::Function, |_| Highlight::Builtin),
                },
            };
            words.extend(word.split('\n').map(|line| (line, highlight)));
        }
        words.into_iter().filter(|(word, _)| !word.is_empty()).map(|(word, kind)| {
            let start = word.as_ptr().addr() - text.as_ptr().addr();
            (start..start + word.len(), kind)
        })
    }
}

fn of_definition(definition: &Definition, token: Token) -> Highlight {
    match definition {
        Definition::Builtin(_) => Highlight::Builtin,
        Definition::Variable(variable) if variable.is_module => Highlight::Module,
        Definition::Variable(variable) if variable.declaration == Declaration::Parameter => {
            Highlight::Parameter
        }
        Definition::Variable(variable) if variable.is_function() || token == Token::Function => {
            Highlight::Function
        }
        Definition::Variable(_) => Highlight::Variable,
    }
}

/// The words of one line of a board, a timeline or a rule.
fn notation(line: &str) -> impl Iterator<Item = (&str, Highlight)> {
    let (code, comment) = line.split_at(line.find('#').unwrap_or(line.len()));
    let words = code.split(|c: char| c.is_whitespace() || ",;|[]".contains(c)).filter(|&word| word != "/");
    let kind = |word: &str| match word.starts_with(|first: char| first.is_ascii_digit()) {
        true => Highlight::Number,
        false => Highlight::Notation,
    };
    words.map(move |word| (word, kind(word))).chain([(comment, Highlight::Comment)])
}
