//! The marks that git leaves in a file that it could not merge.

use std::ops::Range;

use super::snapshot::CONFLICT_START;

const BASE: &str = "||||||| ";
const DIVIDER: &str = "=======";
const END: &str = ">>>>>>> ";

/// The line that starts an unresolved merge conflict, if the text has one.
pub(super) fn find(text: &str) -> Option<Range<usize>> {
    let line_starts = |marker| {
        text.match_indices(marker).map(|(at, _)| at).filter(|&at| at == 0 || text[..at].ends_with('\n'))
    };
    let start = line_starts(CONFLICT_START).next()?;
    line_starts(END).find(|&end| end > start)?;
    Some(start..start + text[start..].find('\n')?)
}

/// The text as each of the two branches had it.
pub(super) fn sides(text: &str) -> [String; 2] {
    const BOTH: [bool; 2] = [true, true];
    const OURS: [bool; 2] = [true, false];
    const NEITHER: [bool; 2] = [false, false];
    const THEIRS: [bool; 2] = [false, true];
    let (mut sides, mut owners) = ([String::new(), String::new()], BOTH);
    for line in text.split_inclusive('\n') {
        match owners {
            BOTH if line.starts_with(CONFLICT_START) => owners = OURS,
            OURS if line.starts_with(BASE) => owners = NEITHER,
            OURS | NEITHER if line.trim_end() == DIVIDER => owners = THEIRS,
            THEIRS if line.starts_with(END) => owners = BOTH,
            _ => sides.iter_mut().zip(owners).filter(|(_, owns)| *owns).for_each(|(side, _)| *side += line),
        }
    }
    sides
}
