//! Which names can be used at a cursor. Text that is being typed seldom parses, so this goes by its tokens.

use std::sync::Arc;

use super::names::Variable;
use super::workspace::Workspace;
use crate::eval::resolve::Origin;
use crate::source::{Source, Span};
use crate::syntax::{self, Token};

pub(super) struct Scope {
    /// The outermost first, so that a later one shadows an earlier.
    pub variables: Vec<Variable>,
    /// The name of the function whose argument the cursor is directly in.
    pub callee: Option<Span>,
}

pub(super) fn at(workspace: &Workspace, source: &Arc<Source>, cursor: usize) -> Scope {
    let (text, words) = (source.text(), words(source.text()));
    let mut scan = Scan { words: &words, names: Vec::new(), listed: Vec::new(), open: Vec::new() };
    (0..words.partition_point(|word| word.span.start < cursor as u32)).for_each(|index| scan.step(index));

    let starts_line = |word: &Word| word.span.start == 0 || text[..word.span.start as usize].ends_with('\n');
    let hoisted = words.windows(2).filter(|two| two[0].is("fn") && starts_line(&two[0]) && two[1].is_name());
    let own = hoisted.map(|two| (two[1].span, Origin::Function)).chain(scan.names);
    let mut variables = imported(workspace, source, &words);
    variables.extend(own.map(|(span, origin)| Variable { place: source.at(span), origin }));

    let call = scan.open.last().filter(|region| words[region.start].is("("));
    let callee = call.and_then(|region| words[..region.start].last()).filter(|word| word.is_name());
    Scope { variables, callee: callee.map(|word| word.span) }
}

/// A token, or one of the marks between tokens.
struct Word<'a> {
    token: Option<Token>,
    text: &'a str,
    span: Span,
}

impl Word<'_> {
    /// Whether this is a certain keyword or mark.
    fn is(&self, text: &str) -> bool {
        self.code() == text
    }

    fn code(&self) -> &str {
        if matches!(self.token, None | Some(Token::Keyword)) { self.text } else { "" }
    }

    fn is_name(&self) -> bool {
        matches!(self.token, Some(Token::Name | Token::Function))
    }
}

fn words(text: &str) -> Vec<Word<'_>> {
    let (mut words, mut at) = (Vec::new(), 0);
    let end = (Token::Comment, Span::from(text.len()..text.len()));
    for (token, span) in syntax::tokens(text).into_iter().chain([end]) {
        while let Some(mark) = text[at..span.start as usize].chars().next() {
            let end = at + if text[at..].starts_with("=>") { 2 } else { mark.len_utf8() };
            if mark == '\n' || !mark.is_whitespace() {
                words.push(Word { token: None, text: &text[at..end], span: (at..end).into() });
            }
            at = end;
        }
        if token != Token::Comment {
            words.push(Word { token: Some(token), text: &text[span.range()], span });
        }
        at = span.end as usize;
    }
    words
}

struct Scan<'a> {
    words: &'a [Word<'a>],
    names: Vec<(Span, Origin)>,
    /// The names that start an item in the open brackets, which may turn out to be parameters.
    listed: Vec<Span>,
    open: Vec<Region>,
}

/// Brackets; or else a loop or a function, whose names last to the end of the statement or item.
struct Region {
    /// The index of its first word.
    start: usize,
    is_bracket: bool,
    /// How many `names` and how many `listed` came before it.
    outer: (usize, usize),
}

impl Scan<'_> {
    fn step(&mut self, index: usize) {
        let (before, word, after) = (&self.words[..index], &self.words[index], &self.words[index + 1..]);
        let follows = |marks: &[&str]| before.last().is_some_and(|last| marks.contains(&last.code()));
        let name = after.first().filter(|next| next.is_name()).map(|name| name.span);
        match word.code() {
            "let" => self.bind(after),
            "for" => {
                self.enter(index, false);
                self.bind(after);
            }
            "fn" => self.names.extend(name.map(|name| (name, Origin::Function))),
            "board" | "timeline" | "rule" | "pattern" => {
                self.names.extend(name.map(|name| (name, Origin::Let)))
            }
            "(" | "[" | "{" => self.enter(index, true),
            ")" | "]" | "}" => self.close(index),
            "," | ";" => self.end_item(),
            "\n" if before.last().is_some_and(|last| last.token.is_some()) || follows(&[")", "]", "}"]) => {
                self.end_item();
            }
            _ if word.is_name() && after.first().is_some_and(|next| next.is("=>")) => {
                self.take_parameters(index, vec![word.span]);
            }
            _ if word.is_name() && follows(&["(", "[", ",", "\n"]) => self.listed.push(word.span),
            _ => {}
        }
    }

    /// Defines the name, or the bracketed names, that some words start with.
    fn bind(&mut self, words: &[Word]) {
        let binding =
            words.iter().take_while(|word| word.is_name() || matches!(word.code(), "[" | "]" | ","));
        self.names.extend(binding.filter(|word| word.is_name()).map(|name| (name.span, Origin::Let)));
    }

    fn enter(&mut self, start: usize, is_bracket: bool) {
        self.open.push(Region { start, is_bracket, outer: (self.names.len(), self.listed.len()) });
    }

    fn end_item(&mut self) {
        while let Some(region) = self.open.pop_if(|region| !region.is_bracket) {
            self.names.truncate(region.outer.0);
        }
    }

    fn close(&mut self, index: usize) {
        self.end_item();
        let Some(Region { start, outer: (names, listed), .. }) = self.open.pop() else { return };
        self.names.truncate(names);
        // The names of an unpacking belong to the list of parameters around it.
        if self.words[start].is("[") {
            return;
        }
        let listed = self.listed.split_off(listed);
        let follows_fn = self.words[..start].iter().rev().take(2).any(|word| word.is("fn"));
        if follows_fn || self.words.get(index + 1).is_some_and(|next| next.is("=>")) {
            self.take_parameters(index, listed);
        }
    }

    fn take_parameters(&mut self, index: usize, names: Vec<Span>) {
        self.enter(index, false);
        self.names.extend(names.into_iter().map(|name| (name, Origin::Parameter)));
    }
}

/// What the imports bring in, found by looking over a script of those alone.
fn imported(workspace: &Workspace, source: &Arc<Source>, words: &[Word]) -> Vec<Variable> {
    let import = |index: usize| {
        let path = words[index + 1..].iter().take_while(|word| word.token == Some(Token::String)).last()?;
        let statement = &source.text()[words[index].span.to(path.span).range()];
        syntax::parse(&Source::new("", statement)).is_ok().then_some(statement)
    };
    let imports: Vec<&str> =
        (0..words.len()).filter(|&index| words[index].is("import")).filter_map(import).collect();
    let globals = workspace.analyse(&Source::new(source.name(), imports.join("\n"))).globals;
    globals.names().into_iter().map(|(_, slot)| Variable::from(&globals.slots[slot])).collect()
}
