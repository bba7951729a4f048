//! Entries that are not code, but a pattern, a board or a timeline.

use std::sync::Arc;

use gardner_life::format;

use crate::eval::Interpreter;
use crate::source::{Diagnostic, Result, Source};
use crate::stdlib::files::recognise;
use crate::value::Value;

/// The value that an entry spells, or the fault in it, if it is meant as one.
pub(super) fn read(entry: &Arc<Source>, interpreter: &mut Interpreter) -> Option<Result<Value>> {
    let text = entry.text();
    let is_picture =
        || text.trim().contains('\n') && format::is_picture(text, &interpreter.world.budget) == Ok(true);
    let is_pattern = format::is_pattern(text) || is_picture();
    if !is_pattern && !is_plain_notation(text) {
        return None;
    }
    let analysis = interpreter.analyse(entry);
    let is_code = analysis.diagnostics.iter().all(Diagnostic::is_warning);
    // `T-50` parses, as a subtraction from an unknown name; `t - 50` is more likely meant as one.
    if is_code || analysis.module.is_some() && !text.trim_start().starts_with('T') {
        return None;
    }
    // A broken board or timeline is reported as that only if it is too long to be a slip in a sum.
    let is_long = text.split_whitespace().filter(|word| word.contains(char::is_alphanumeric)).count() > 2;
    recognise(&entry.whole(), &mut interpreter.world).filter(|read| read.is_ok() || is_pattern || is_long)
}

/// The code for a pattern, if an entry is an apgcode or a `.cells` file.
pub(super) fn as_code(entry: &str) -> Option<String> {
    match entry.trim() {
        code if is_apgcode(code) => Some(format!("pattern(\"{code}\")")),
        file if is_plaintext(file) => Some(format!("pattern {{\n{file}\n}}")),
        _ => None,
    }
}

/// Whether a word looks like `xs4_33`, `xp2_7` or `xq4_153`.
fn is_apgcode(word: &str) -> bool {
    let rest = ["xs", "xp", "xq"].into_iter().find_map(|kind| word.strip_prefix(kind));
    rest.and_then(|rest| rest.split_once('_')).is_some_and(|(number, cells)| {
        number.parse::<u64>().is_ok() && cells.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    })
}

/// Whether a text is a `.cells` file: `!` comments, and then a row of cells.
fn is_plaintext(text: &str) -> bool {
    let is_comment = |line: &&str| line.starts_with('!') || line.is_empty();
    let first_row = text.lines().map(str::trim).find(|line| !is_comment(line));
    text.starts_with('!') && first_row.is_some_and(|row| row.chars().all(|c| ".O*".contains(c)))
}

/// Whether a text starts as a `.cells` file does, and has not yet reached an empty line.
#[cfg(feature = "cli")]
pub(crate) fn is_unfinished_plaintext(text: &str) -> bool {
    (text.starts_with("!Name") || text.starts_with("! ")) && !text.ends_with('\n')
}

/// Whether a text has nothing but what boards and timelines are written with.
fn is_plain_notation(text: &str) -> bool {
    let is_part = |c: char| {
        c.is_ascii_digit()
            || c.is_whitespace()
            || "TtAaXx_.,;/|+-".contains(c)
            || !c.is_ascii() && !c.is_alphabetic()
    };
    let text = text.replacen("from", "", 1).replace("T=", "T");
    text.lines().all(|line| line.chars().take_while(|&c| c != '#').all(is_part))
}

/// Whether a text is RLE that has its header and not yet its `!`. Without bracketed paste it comes line by line.
pub(super) fn is_unfinished_rle(text: &str) -> bool {
    let mut lines = text.lines().filter(|line| !line.starts_with('#'));
    let header: String = lines.next().unwrap_or("").split_whitespace().collect();
    let width = header.strip_prefix("x=").and_then(|rest| rest.split_once(",y="));
    width.is_some_and(|(width, _)| width.parse::<u64>().is_ok())
        && !text.ends_with('\n')
        && !lines.any(|line| line.contains('!'))
}
