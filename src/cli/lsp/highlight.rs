//! Semantic tokens: the kinds of [`syntax::tokens`], refined by what each name means.

use serde_json::{Value as Json, json};

use super::names::{self, Subject};
use super::position::units;
use super::workspace::{Document, Workspace};
use crate::eval::resolve::Origin;
use crate::source::Span;
use crate::syntax::{self, Token};

/// In the order of the legend.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Comment,
    Keyword,
    Number,
    String,
    Variable,
    Parameter,
    Property,
    /// A word of a literal that is no plain number: a blank, a jump, a rule.
    Notation,
    Function,
    /// A function with the one modifier.
    Builtin,
}

pub(super) fn legend() -> Json {
    let types = "comment keyword number string variable parameter property enumMember function";
    json!({"tokenTypes": Vec::from_iter(types.split(' ')), "tokenModifiers": ["defaultLibrary"]})
}

pub(super) fn all(workspace: &Workspace, document: &Document) -> Json {
    let (text, analysis) = (document.source.text(), workspace.analysis(document));
    let mut encoder = Encoder { text, at: 0, data: Vec::new() };
    let mut in_pattern = false;
    for (token, span) in syntax::tokens(text) {
        let word = &text[span.range()];
        let kind = match token {
            Token::Body if !in_pattern => {
                encoder.add_notation(span);
                continue;
            }
            Token::Keyword if matches!(word, "board" | "timeline" | "rule" | "pattern") => {
                in_pattern = word == "pattern";
                Kind::Keyword
            }
            Token::Keyword | Token::Constant => Kind::Keyword,
            Token::Comment => Kind::Comment,
            Token::Number => Kind::Number,
            Token::String | Token::Body => Kind::String,
            Token::Field => Kind::Property,
            Token::Name if text[span.end as usize..].starts_with(':') => Kind::Property,
            Token::Name | Token::Function => {
                let resolved = |module| Subject::resolved(module, &analysis.globals, span.start);
                kind_of_name(token, word, analysis.module.as_ref().and_then(resolved))
            }
        };
        encoder.add(span, kind);
    }
    json!({"data": encoder.data})
}

fn kind_of_name(token: Token, name: &str, subject: Option<Subject>) -> Kind {
    match subject {
        Some(Subject::Builtin(_)) => Kind::Builtin,
        Some(Subject::Variable(variable)) if variable.is_function() => Kind::Function,
        Some(Subject::Variable(variable)) if variable.origin == Origin::Parameter => Kind::Parameter,
        None if token == Token::Function && names::builtin(name).is_some() => Kind::Builtin,
        _ if token == Token::Function => Kind::Function,
        _ => Kind::Variable,
    }
}

/// Writes each token as five numbers, the first two of which are its distance from the token before.
struct Encoder<'a> {
    text: &'a str,
    /// Where the last token starts.
    at: usize,
    data: Vec<usize>,
}

impl Encoder<'_> {
    /// Not every editor takes a token that spans lines, so each line gets its own.
    fn add(&mut self, span: Span, kind: Kind) {
        let text = self.text;
        text[span.range()].split('\n').for_each(|line| self.add_word(line, kind));
    }

    /// The body of a board, a timeline or a rule.
    fn add_notation(&mut self, body: Span) {
        let text = self.text;
        for line in text[body.range()].split('\n') {
            let (code, comment) = line.split_at(line.find('#').unwrap_or(line.len()));
            for word in
                code.split(|c: char| c.is_whitespace() || ",;|[]".contains(c)).filter(|&word| word != "/")
            {
                let is_number = word.starts_with(|first: char| first.is_ascii_digit());
                self.add_word(word, if is_number { Kind::Number } else { Kind::Notation });
            }
            self.add_word(comment, Kind::Comment);
        }
    }

    /// `word` is a slice of the text.
    fn add_word(&mut self, word: &str, kind: Kind) {
        if word.is_empty() {
            return;
        }
        let start = word.as_ptr().addr() - self.text.as_ptr().addr();
        let between = &self.text[std::mem::replace(&mut self.at, start)..start];
        let (lines, columns) =
            (between.matches('\n').count(), units(between.rsplit('\n').next().unwrap_or("")));
        let is_builtin = kind == Kind::Builtin;
        let kind = if is_builtin { Kind::Function } else { kind };
        self.data.extend([lines, columns, units(word), kind as usize, is_builtin.into()]);
    }
}
