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
    /// The whole line, of which the `text` may be a part.
    pub whole: Piece<'a>,
    pub indentation: usize,
    /// The empty lines since the last line that is not a comment.
    pub gap: usize,
    /// Whether these cells have brackets on their line.
    pub is_enclosed: bool,
    /// The rule that the line names.
    pub rule: Option<Piece<'a>>,
}

impl Line<'_> {
    /// The cells in a row of 0 and 1. The last digit of `1.0` is none.
    pub fn bits(&self) -> impl Iterator<Item = bool> {
        let bytes = self.text.as_str().as_bytes();
        let is_cell = |&at: &usize| matches!(bytes[at], b'0' | b'1') && (at == 0 || bytes[at - 1] != b'.');
        (0..bytes.len()).filter(is_cell).map(|at| bytes[at] == b'1')
    }

    /// Whether more stands between two of the cells than between two others, as it does in `1,,1,1` and `. O   O`.
    pub fn is_uneven(&self) -> bool {
        if plain_kind(&self.text).is_some() {
            return false;
        }
        let gaps = self.text.split(|c| !c.is_whitespace() && !",;\"'".contains(c));
        // A comma or a tab counts for two spaces, and a single space too many is only a slip.
        let width = |gap: Piece<'_>| match gap.matches([',', ';', '\t']).count() {
            0 => gap.chars().count(),
            marks => 2 * marks,
        };
        let (least, most) =
            gaps.map(width).fold((usize::MAX, 0), |(least, most), it| (it.min(least), it.max(most)));
        most.saturating_sub(least) > 1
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
        let mut line =
            Line { kind: Kind::separator, text, whole, indentation, gap, is_enclosed: false, rule: None };
        gap = 0;
        if let Some(kind) = plain_kind(&text) {
            found.push(Line { kind, ..line });
            continue;
        }
        (line.rule, line.is_enclosed) = (rules::named_in(text), text.contains(['[', '{', '(']));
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
    }
    Ok(found)
}

/// What the grammar makes of the commonest lines, such as `.O.`, `010` and `0 1 0`, several times as fast.
fn plain_kind(line: &str) -> Option<Kind> {
    let (bytes, is_bit) = (line.as_bytes(), |byte: &u8| matches!(byte, b'0' | b'1'));
    let is_spaced = || match bytes.as_chunks() {
        (pairs, [last]) => {
            is_bit(last) && pairs.iter().all(|[bit, gap]| is_bit(bit) && matches!(gap, b' ' | b','))
        }
        _ => false,
    };
    if bytes.iter().all(|byte| matches!(byte, b'.' | b'O' | b'*')) {
        return Some(Kind::row);
    }
    (bytes.iter().all(is_bit) || is_spaced()).then_some(Kind::bits)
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
            let (width, numbers) = (line.bits().count(), line.numbers().take(3).count());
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(gardner_base::testing::seeded(256))]

        #[test]
        fn the_fast_path_agrees_with_the_grammar(line in r"[.O*]{1,5}|[01]{1,5}|([01][ ,]){1,4}[01]") {
            let part = Grammar::parse(Kind::line, &line).unwrap().next().unwrap();
            prop_assert_eq!((plain_kind(&line), line.as_str()), (Some(part.as_rule()), part.as_str()));
        }
    }
}
