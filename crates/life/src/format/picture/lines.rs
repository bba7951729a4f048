//! The lines of a picture, as `grammar/pattern.pest` tells them apart.

use gardner_base::{Budget, Fault};
use pest::Parser;

use self::grammar::Grammar;
pub(super) use self::grammar::Rule as Kind;
use crate::format::rules;
use crate::text::{Piece, lines};

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "../grammar/pattern.pest"]
    pub struct Grammar;
}

/// A line that is not empty, or one of several rows of 0 and 1 in a line.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub kind: Kind,
    pub text: Piece<'a>,
    pub indentation: usize,
    /// The empty lines since the last line that is not a comment.
    pub gap: usize,
    /// Whether these cells have brackets on their line.
    is_enclosed: bool,
    /// The rule that the line names.
    pub rule: Option<Piece<'a>>,
}

impl Line<'_> {
    /// The cells in a row of 0 and 1. The last digit of `1.0` is none.
    pub fn bits(&self) -> impl Iterator<Item = bool> {
        let digits = self.text.match_indices(['0', '1']);
        digits.filter(|&(at, _)| !self.text[..at].ends_with('.')).map(|(_, digit)| digit == "1")
    }

    pub fn numbers(&self) -> impl Iterator<Item = Piece<'_>> {
        self.text.split(|c| !c.is_ascii_digit())
    }
}

pub(super) fn read<'a>(text: Piece<'a>, budget: &Budget) -> Result<Vec<Line<'a>>, Fault> {
    let (mut found, mut gap) = (Vec::new(), 0);
    for whole in lines(text) {
        budget.check()?;
        let text = whole.trim();
        if text.is_empty() {
            gap += 1;
            continue;
        }
        let indentation = whole[..text.start() - whole.start()].chars().count();
        let (rule, is_enclosed) = (rules::named_in(text), text.contains(['[', '{', '(']));
        let mut line = Line { kind: Kind::separator, text, indentation, gap, is_enclosed, rule };
        let parts = Grammar::parse(Kind::line, &text).expect("the grammar matches every line");
        for part in parts.filter(|part| part.as_rule() != Kind::EOI) {
            line.kind = part.as_rule();
            if matches!(line.kind, Kind::bits | Kind::label) {
                line.text = text.slice(part.as_span().start()..part.as_span().end());
            }
            found.push(line);
            line.gap = 0;
        }
        // Nothing but brackets and commas.
        found.extend((line.kind == Kind::separator).then_some(line));
        gap = 0;
    }
    Ok(found)
}

/// Settles the kinds that depend on the whole text: what starts with `#`, and what has only 0 and 1 in it.
pub(super) fn settle(lines: &mut [Line<'_>], is_comment: impl Fn(&str) -> bool) {
    let is_drawn = lines.iter().any(|line| line.kind == Kind::row && !line.text.starts_with('#'));
    let widths = lines.iter().filter(|line| line.kind == Kind::bits).map(|line| line.bits().count());
    let widest = widths.max().unwrap_or(0);
    let has_bits = !is_drawn && widest > 2;
    let (mut after_label, mut gap) = (false, 0);
    for line in lines.iter_mut() {
        line.kind = match line.kind {
            Kind::row if line.text.starts_with('#') && (has_bits || is_comment(&line.text)) => Kind::comment,
            kind => kind,
        };
        line.gap += std::mem::take(&mut gap);
        if matches!(line.kind, Kind::comment | Kind::separator) {
            gap = line.gap;
        }
    }
    let is_drawn = lines.iter().any(|line| line.kind == Kind::row);
    for line in lines {
        if line.kind == Kind::bits {
            let (width, numbers) = (line.bits().count(), line.numbers().count());
            let is_number = width <= 2 && line.text.as_str() != "01" || line.text.parse() == Ok(widest);
            let is_row = !is_drawn && width == widest;
            if after_label && !is_row && numbers == 1 {
                line.kind = Kind::title;
            } else if !is_row && !line.is_enclosed && numbers <= 2 && (is_drawn || is_number) {
                line.kind = Kind::numbers;
            } else if is_drawn {
                line.kind = Kind::stray;
            }
        } else if matches!(line.kind, Kind::separator | Kind::end) && (is_drawn || widest == 0) {
            line.kind = Kind::stray;
        }
        after_label = line.kind == Kind::label;
    }
}
