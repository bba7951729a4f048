//! Golly's `.rule` files: a name, and a section with a table or a tree.

use std::ops::Range;

use super::colours::Palette;
use super::{Law, bad_rule, square, table, tree};
use crate::life::kernel::{Kernel, RuleTable, Truth};
use crate::life::text::{Piece, filled_lines};
use crate::{Budget, Fault};

/// Whether a character can be in a rule's name, which goes into paths, headers and source.
pub(super) fn suits_a_name(character: char) -> bool {
    character.is_alphabetic() || character.is_ascii_digit() || "-_+.".contains(character)
}

/// Checks the name of a file that was not found by one, and so goes by its own.
pub(super) fn check_name(text: &str) -> Result<(), Fault> {
    match name(text)?.characters().find(|character| !character.starts_with(suits_a_name)) {
        Some(found) => Err(bad_rule(format!("a rule's name cannot have `{}` in it", found.escape_debug()))
            .mark(found.range(), "in this name")
            .help("use letters, digits, `-`, `_`, `+` and `.`")),
        None => Ok(()),
    }
}

fn name(text: &str) -> Result<Piece<'_>, Fault> {
    let first = filled_lines(Piece::whole(text)).next().unwrap_or(Piece::whole(text));
    first.strip_prefix("@RULE").and_then(|rest| rest.words().next()).ok_or_else(|| {
        bad_rule("a rule file starts with `@RULE` and the rule's name").mark(first.range(), "not here")
    })
}

pub(super) fn read(text: &str, budget: &Budget) -> Result<Law, Fault> {
    let (name, mut lines) = (name(text)?, filled_lines(Piece::whole(text)));
    let heading = lines.find(|line| matches!(line.words().next().as_deref(), Some("@TABLE" | "@TREE")));
    let heading = heading.ok_or_else(|| {
        bad_rule("this file has no `@TABLE` or `@TREE` to say how cells change")
            .mark(name.range(), "this rule")
    })?;
    let section = lines.take_while(|line| !line.starts_with('@'));
    let content = section.map(|line| line.before('#').trim()).filter(|line| !line.is_empty());
    let table = match heading.starts_with("@TABLE") {
        true => table::read(heading, content, budget)?,
        false => tree::read(heading, content, budget)?,
    };
    let mut law = law(name.to_string(), table, heading.range())?;
    let colours = filled_lines(Piece::whole(text)).skip_while(|line| !line.starts_with("@COLORS")).skip(1);
    law.palette =
        Palette::read(colours.take_while(|line| !line.starts_with('@')), law.kernel.states()).map(Into::into);
    Ok(law)
}

fn law(spelling: String, table: RuleTable, heading: Range<usize>) -> Result<Law, Fault> {
    if let born @ 1.. = table.next(&[0; 9]) {
        let message = format!("this rule turns empty space into state {born}, which would fill the plane");
        return Err(bad_rule(message).mark(heading, "in this section"));
    }
    if table.states == 2 {
        let cells = |square: u16| std::array::from_fn(|place| (square >> (8 - place) & 1) as u8);
        return square::law(spelling, Truth::from_fn(|square| table.next(&cells(square)) == 1), Some(2));
    }
    Ok(Law::new(spelling, Kernel::Table(table)))
}

/// A setting that must come before the rest of a section, such as `n_states`.
pub(super) fn required<T>(setting: Option<T>, name: &str, needed_by: Piece<'_>) -> Result<T, Fault> {
    setting.ok_or_else(|| {
        bad_rule(format!("`{name}` must be given first")).mark(needed_by.range(), "needed for this")
    })
}

/// A whole number within some limits.
pub(super) fn number(word: Piece<'_>, limits: Range<u32>, what: &str) -> Result<u32, Fault> {
    word.parse().ok().filter(|number| limits.contains(number)).ok_or_else(|| {
        let message = match limits.is_empty() {
            true => format!("no {what} can stand here yet"),
            false => format!("expected a {what} from {} to {}", limits.start, limits.end - 1),
        };
        bad_rule(message).mark(word.range(), "not this")
    })
}
