//! Golly's `.rule` files: a name, and a section with a table or a tree.

use std::ops::Range;

use gardner_base::{Budget, Fault};

use super::colours::Palette;
use super::{Automaton, bad_rule, square, table, tree};
use crate::kernel::{Kernel, RuleTable, Truth};
use crate::text::{Piece, filled_lines};

/// Whether a character can be in a rule's name, which goes into paths, headers and source.
pub(super) fn suits_a_name(character: char) -> bool {
    character.is_alphabetic() || character.is_ascii_digit() || "-_+.".contains(character)
}

/// The name after `@RULE`, for a file that was not found by a name.
pub(super) fn own_name(text: &str) -> Result<&str, Fault> {
    let name = name(text)?;
    match name.characters().find(|character| !character.starts_with(suits_a_name)) {
        Some(found) => Err(bad_rule(format!("a rule's name cannot contain `{}`", found.escape_debug()))
            .mark(found.range(), "in this name")
            .help("use letters, digits, `-`, `_`, `+` and `.`")),
        None => Ok(name.as_str()),
    }
}

fn name(text: &str) -> Result<Piece<'_>, Fault> {
    let first = filled_lines(Piece::whole(text)).next().unwrap_or(Piece::whole(text));
    first.strip_prefix("@RULE").and_then(|rest| rest.words().next()).ok_or_else(|| {
        bad_rule("a rule file starts with `@RULE` and the rule's name").mark(first.range(), "not here")
    })
}

/// The heading of the first section of some kinds, and its lines without comments.
fn section<'a>(
    text: &'a str,
    kinds: &[&str],
) -> Option<(Piece<'a>, impl Iterator<Item = Piece<'a>> + use<'a>)> {
    let mut lines = filled_lines(Piece::whole(text));
    let heading = lines
        .find(|line| line.starts_with('@') && line.words().next().is_some_and(|it| kinds.contains(&&*it)))?;
    let content = lines.take_while(|line| !line.starts_with('@')).map(|line| line.before('#').trim());
    Some((heading, content.filter(|line| !line.is_empty())))
}

/// The rule in a file's table or tree. A file may have neither, and only give colours to a rule.
pub(super) fn read(text: &str, budget: &Budget) -> Result<Option<Automaton>, Fault> {
    let name = name(text)?;
    let Some((heading, content)) = section(text, &["@TABLE", "@TREE"]) else { return Ok(None) };
    let table = match heading.starts_with("@TABLE") {
        true => table::read(heading, content, budget)?,
        false => tree::read(heading, content, budget)?,
    };
    compile(name.to_string(), table, heading.range()).map(Some)
}

/// The fault for a file that has no table or tree, when its name means no other rule either.
pub(super) fn lacks_transitions(text: &str) -> Fault {
    let fault = bad_rule("this file has no `@TABLE` or `@TREE` to say how cells change");
    name(text).map_or_else(|fault| fault, |name| fault.mark(name.range(), "this rule"))
}

/// The colours in a file, if there are any.
pub(super) fn palette(text: &str, states: u16) -> Option<Palette> {
    section(text, &["@COLORS"]).and_then(|(_, lines)| Palette::read(lines, states))
}

fn compile(spelling: String, table: RuleTable, heading: Range<usize>) -> Result<Automaton, Fault> {
    if table.states == 2 {
        let cells = |square: u16| std::array::from_fn(|place| (square >> (8 - place) & 1) as u8);
        return square::compile(spelling, Truth::from_fn(|square| table.next(&cells(square)) == 1), Some(2));
    }
    if let born @ 1.. = table.next(&[0; 9]) {
        let message = format!("this rule turns empty space into state {born}, which would fill the plane");
        return Err(bad_rule(message).mark(heading, "in this section"));
    }
    Ok(Automaton::new(spelling, Kernel::Table(table)))
}
