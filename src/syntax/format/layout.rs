//! Decides the spaces and the indentation of each part of a script.

use super::printer::Printer;
use super::{board, is_space, words};
use crate::syntax::grammar::{Pair, Rule, rule_of};

/// Writes a top-level statement.
pub(super) fn statement<'a>(pair: Pair<'a>, printer: &mut Printer<'a>) {
    Layout { text: pair.get_input(), at: pair.as_span().start(), printer }.item(pair, 0);
}

/// Writes the comments, semicolons and line ends between two top-level statements.
pub(super) fn between_statements<'a>(text: &'a str, printer: &mut Printer<'a>) {
    Layout { text, at: 0, printer }.punctuation(text.len(), 0);
}

struct Layout<'a, 'p> {
    text: &'a str,
    /// The byte up to which the text has been written.
    at: usize,
    printer: &'p mut Printer<'a>,
}

/// How far a part is indented wherever it meets the left edge.
#[derive(Clone, Copy)]
struct Margin {
    first: usize,
    /// For the lines that continue it.
    rest: usize,
}

impl Margin {
    fn flush(indent: usize) -> Margin {
        Margin { first: indent, rest: indent }
    }
}

impl<'a> Layout<'a, '_> {
    /// A statement, or an item of a list. The lines that continue it hang one level in.
    fn item(&mut self, pair: Pair<'a>, indent: usize) {
        self.part(pair, Margin { first: indent, rest: self.printer.landing(indent) + 1 });
    }

    fn part(&mut self, pair: Pair<'a>, margin: Margin) {
        let end = pair.as_span().end();
        match rule_of(&pair) {
            Rule::name | Rule::key | Rule::number | Rule::constant | Rule::assign => {
                self.printer.word(pair.as_str(), margin.first);
            }
            Rule::string | Rule::raw_string => self.printer.word(pair.as_str(), margin.first),
            Rule::prefix | Rule::in_out | Rule::infix | Rule::up_to | Rule::onward => {
                self.operator(&pair, margin.first)
            }
            Rule::expression | Rule::open_expression => self.expression(pair, margin),
            Rule::conditional => self.conditional(pair, margin),
            Rule::block => self.brackets(pair, margin.first),
            Rule::group | Rule::list | Rule::map | Rule::unpacking | Rule::parameters => {
                self.brackets(pair, self.printer.landing(margin.first));
            }
            Rule::arguments | Rule::index => {
                self.printer.glue();
                self.brackets(pair, self.printer.landing(margin.first));
            }
            Rule::board_literal | Rule::timeline_literal | Rule::rule_literal | Rule::pattern_literal => {
                self.literal(pair, self.printer.landing(margin.first));
            }
            _ => self.phrase(pair, margin),
        }
        self.at = end;
    }

    /// Parts with keywords or punctuation between them, such as `let x = 1` or `key: value`.
    fn phrase(&mut self, pair: Pair<'a>, margin: Margin) {
        let (rule, span, level) = (pair.as_rule(), pair.as_span(), self.printer.landing(margin.first));
        let rest = margin.rest.max(level + 1);
        let mut parts = pair.into_inner().peekable();
        let first = parts.peek().map_or(span.end(), |first| first.as_span().start());
        self.punctuation(first, margin.first);
        for part in parts {
            self.advance_to(&part, rest);
            if part.as_rule() == Rule::parameters && rule != Rule::arrow {
                self.printer.glue();
            }
            let margin = match part.as_rule() {
                _ if part.as_span().start() == span.start() => margin,
                Rule::block => Margin::flush(level),
                _ => Margin::flush(rest),
            };
            self.part(part, margin);
        }
        self.punctuation(span.end(), rest);
    }

    fn expression(&mut self, pair: Pair<'a>, margin: Margin) {
        let mut operand_level = 0;
        for (index, part) in pair.into_inner().enumerate() {
            self.advance_to(&part, margin.rest);
            let first = if index == 0 { margin.first } else { margin.rest };
            let margin = match rule_of(&part) {
                Rule::member | Rule::arguments | Rule::index => Margin::flush(operand_level + 1),
                rule => {
                    operand_level = self.printer.landing(first);
                    if rule == Rule::block {
                        Margin::flush(operand_level)
                    } else {
                        Margin { first, ..margin }
                    }
                }
            };
            self.part(part, margin);
        }
    }

    fn operator(&mut self, pair: &Pair<'a>, indent: usize) {
        let operator = pair.as_str();
        let is_tight = matches!(operator, ".." | "..=" | "^");
        if is_tight {
            self.printer.glue();
        }
        words(operator).for_each(|word| self.printer.word(word, indent));
        if is_tight
            || matches!(pair.as_rule(), Rule::prefix | Rule::in_out)
                && !operator.starts_with(char::is_alphabetic)
        {
            self.printer.glue();
        }
    }

    /// An `else` that starts a line stands under the `if` or the `}` that starts the line above.
    fn conditional(&mut self, pair: Pair<'a>, margin: Margin) {
        let shared_line = (!self.printer.is_at_margin()).then(|| self.printer.line_count());
        let mut parts = pair.into_inner();
        parts.next().into_iter().for_each(|branch| self.part(branch, margin));
        for part in parts {
            let indent = self.printer.level() + usize::from(shared_line == Some(self.printer.line_count()));
            self.advance_to(&part, indent);
            self.part(part, Margin::flush(self.printer.level()));
        }
    }

    /// Brackets at a level, and the items inside them one further in.
    fn brackets(&mut self, pair: Pair<'a>, level: usize) {
        let (rule, whole, end) = (rule_of(&pair), pair.as_str(), pair.as_span().end());
        self.printer.open(&whole[..1], level);
        self.at += 1;
        let is_tight = rule != Rule::block;
        if is_tight {
            self.printer.glue();
        }
        for item in pair.into_inner() {
            self.advance_to(&item, level + 1);
            match rule {
                Rule::group => self.part(item, Margin::flush(level + 1)),
                _ => self.item(item, level + 1),
            }
        }
        self.punctuation(end - 1, level + 1);
        if is_tight {
            self.printer.glue();
        }
        self.printer.close(&whole[whole.len() - 1..], level);
    }

    fn literal(&mut self, pair: Pair<'a>, level: usize) {
        let rule = pair.as_rule();
        let mut parts = pair.into_inner();
        let body = parts.next_back().expect("a literal has a body");
        for part in parts {
            self.advance_to(&part, level);
            self.part(part, Margin::flush(level + 1));
        }
        self.punctuation(body.as_span().start() - 1, level);
        self.printer.open("{", level);
        match rule {
            Rule::board_literal if board::write(body.as_str(), self.printer, level + 1) => {}
            Rule::rule_literal => self.notation(body.as_str(), level + 1),
            Rule::timeline_literal => self.timeline(body, level + 1),
            _ => {
                self.printer.glue();
                self.printer.word(body.as_str(), level);
                self.printer.glue();
            }
        }
        self.printer.close("}", level);
    }

    /// A splice touches its neighbours if it was written so, as in `T-(n)`.
    fn timeline(&mut self, body: Pair<'a>, indent: usize) {
        let inside = body.as_span().start();
        for part in body.into_inner() {
            let start = part.as_span().start();
            let is_spaced = self.text[..start].ends_with(is_space) || part.as_str().starts_with(is_space);
            if start > inside && !is_spaced {
                self.printer.glue();
            }
            self.at = start;
            match part.as_rule() {
                Rule::group => self.part(part, Margin::flush(indent)),
                _ => self.notation(part.as_str(), indent),
            }
        }
    }

    /// The text of a rule or a timeline, with one space wherever it has any.
    fn notation(&mut self, text: &'a str, indent: usize) {
        self.printer.lines(text, |printer, code| words(code).for_each(|word| printer.word(word, indent)));
    }

    /// Writes what comes before a pair.
    fn advance_to(&mut self, pair: &Pair<'a>, indent: usize) {
        self.punctuation(pair.as_span().start(), indent);
    }

    /// Writes the text up to a byte. No pair lies in it, so it has only keywords, marks and comments.
    fn punctuation(&mut self, end: usize, indent: usize) {
        let text = &self.text[self.at..end];
        self.at = end;
        self.printer.lines(text, |printer, code| {
            for word in words(code).flat_map(|word| word.split_inclusive(';')) {
                if matches!(word, "," | ";" | ":" | ".") {
                    printer.glue();
                }
                printer.word(word, indent);
                if word == "." {
                    printer.glue();
                }
            }
        });
    }
}
