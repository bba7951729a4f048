//! A file's name, author and comment lines. A pattern keeps them in the form that RLE uses: `#N`, `#O` and `#C`.

use std::fmt::Write;

use super::rules;
use crate::text::{Piece, marked_lines};

/// The tags of lines that hold settings or cells, which are written afresh or not at all.
const SETTINGS: [&str; 8] = ["CXRLE", "R", "r", "P", "G", "Life", "FRAME", "FRAMES"];

/// The comments of a file in any format.
pub(super) fn read(text: Piece<'_>) -> String {
    let (is_mcell, mut comments) = (text.trim().starts_with("#MCell"), String::new());
    for line in marked_lines(text, *b"#!@").take_while(|line| !line.starts_with("@RULE")) {
        if let Some((tag, comment)) = classify(&line).filter(|_| !is_mcell || line.starts_with("#D")) {
            let space = if comment.is_empty() { "" } else { " " };
            writeln!(comments, "#{tag}{space}{comment}").expect("writing to a string cannot fail");
        }
    }
    comments
}

/// The RLE tag and the text of a line, if it is a comment.
fn classify(line: &str) -> Option<(char, &str)> {
    let (marker, rest) = line.split_at(1);
    let (word, after) = rest.split_at(rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len()));
    let after = after.strip_prefix(' ').unwrap_or(after);
    let comment = match (marker, word) {
        ("#", "N") => return Some(('N', after)).filter(|_| !after.is_empty()),
        ("#", "O") => return Some(('O', after)),
        ("#", "C" | "c" | "D") => after,
        ("#", _) if SETTINGS.contains(&word) => return None,
        ("#" | "!", _) if rest.contains(char::is_alphanumeric) && !is_rule(line) => {
            rest.strip_prefix(' ').unwrap_or(rest)
        }
        _ => return None,
    };
    // Plaintext and Life 1.05 have no tags for these.
    let mut labelled =
        [('N', "Name: "), ('O', "Author: ")].into_iter().filter(|_| marker == "!" || word == "D");
    labelled.find_map(|(tag, label)| Some((tag, comment.strip_prefix(label)?))).or(Some(('C', comment)))
}

/// Whether a comment names the rule, or is a line of its definition.
fn is_rule(line: &str) -> bool {
    line[1..].starts_with(rules::DEFINITION_TAG) || rules::named_in(Piece::whole(line)).is_some()
}

/// A rule's `@RULE` section as comments, for a format that has no place for it.
pub(super) fn definition(definition: Option<&str>, marker: char) -> String {
    let lines = definition.into_iter().flat_map(str::lines);
    lines
        .map(|line| format!("{marker}{}{line}", rules::DEFINITION_TAG).trim_end().to_owned() + "\n")
        .collect()
}

/// Comments for a format in which each starts with the same prefix.
pub(super) fn untagged(comments: &str, prefix: &str) -> String {
    let line = |line: &str| {
        let (tag, comment) = line.split_once(' ').unwrap_or((line, ""));
        let label = match tag {
            "#N" => "Name: ",
            "#O" => "Author: ",
            _ => "",
        };
        format!("{prefix}{label}{comment}").trim_end().to_owned() + "\n"
    };
    comments.lines().map(line).collect()
}
