//! Finds the patterns in a text, and tells the format of each by its content.

use gardner_base::{Budget, Fault};

use super::picture::{self, Picture};
use super::rle::{self, Rle};
use super::{Reading, bad_pattern, lif, macrocell, mcell, paste, skipped};
use crate::Pattern;
use crate::text::{Piece, filled_lines, marked_lines};

/// The reader of a format whose text needs no look before it is read.
type Read = fn(&Reading<'_>, Piece<'_>) -> Result<Pattern, Fault>;

/// The formats that name themselves in their first line.
const SIGNATURES: [(&str, Read); 4] = [
    (macrocell::SIGNATURE, macrocell::read_pattern),
    ("#MCell", mcell::read),
    ("#Life 1.05", lif::read_blocks),
    ("#Life 1.06", lif::read_cells),
];

/// The format of a text.
pub(super) enum Kind {
    Rle,
    Picture,
    Other(Read),
}

impl Kind {
    pub fn of(text: Piece<'_>) -> Kind {
        match signed(text.trim()) {
            Some(read) => Kind::Other(read),
            None if text.bytes().all(|byte| b".O* \n".contains(&byte)) => Kind::Picture,
            None if rle::has_structure(text) => Kind::Rle,
            None if lif::has_blocks(text) => Kind::Other(lif::read_blocks),
            None if lif::is_dblife(text) => Kind::Other(lif::read_dblife),
            None if rle::is_one_row(text) => Kind::Rle,
            None => Kind::Picture,
        }
    }
}

fn signed(text: Piece<'_>) -> Option<Read> {
    SIGNATURES.into_iter().find_map(|(start, read)| text.strip_prefix(start).map(|_| read))
}

/// Whether a text could be nothing but a pattern's file.
pub(super) fn is_plainly_pattern(text: Piece<'_>) -> bool {
    signed(text.trim()).is_some() || rle::is_plainly_rle(text)
}

/// The text of one pattern.
pub(super) enum Section<'a> {
    Rle(Box<Rle<'a>>),
    /// A picture, and the text that its comments are in.
    Picture(Picture, Piece<'a>),
    Other(Read, Piece<'a>),
}

impl<'a> Section<'a> {
    pub fn read(&self, reading: &Reading<'_>) -> Result<Pattern, Fault> {
        match *self {
            Section::Rle(ref rle) => rle.read(reading),
            Section::Picture(ref picture, _) => picture.draw(reading),
            Section::Other(read, text) => read(reading, text),
        }
    }

    /// The parts of the text that may have the pattern's comments in them.
    pub fn remarks(&self) -> &[Piece<'a>] {
        match self {
            Section::Rle(rle) => &rle.remarks,
            Section::Picture(_, text) | Section::Other(_, text) => std::slice::from_ref(text),
        }
    }
}

/// The first of some patterns. Another is a fault, or after RLE a warning, since Golly reads just the first.
pub(super) fn only<'a>(mut all: Vec<Section<'a>>, warnings: &mut Vec<Fault>) -> Result<Section<'a>, Fault> {
    let place = match all.get(1) {
        None => return Ok(all.remove(0)),
        Some(Section::Rle(rle)) => rle.first_line.range(),
        Some(Section::Picture(picture, _)) => picture.rows.clone(),
        Some(Section::Other(_, text)) => filled_lines(*text).next().unwrap_or(*text).range(),
    };
    let message = format!("this text holds {} patterns", all.len());
    let blame = |fault: Fault| {
        fault.mark(place, "the second").help("`load(path, all: true)` gives a list of them all")
    };
    if !matches!(all[0], Section::Rle(_)) {
        return Err(blame(bad_pattern(message)));
    }
    warnings.push(blame(skipped(message + ", and only the first is read")));
    Ok(all.swap_remove(0))
}

/// The patterns in a text, of which there is at least one.
pub(super) fn all<'a>(
    text: Piece<'a>,
    budget: &Budget,
    warnings: &mut Vec<Fault>,
) -> Result<Vec<Section<'a>>, Fault> {
    let mut sections = Vec::new();
    for text in unwrapped(text, budget, warnings)? {
        match Kind::of(text) {
            Kind::Rle => sections.extend(rle::split(text, budget, warnings)?.into_iter().map(Section::Rle)),
            Kind::Picture => {
                let mut pictures = picture::read(text, false, budget, warnings)?.into_iter().peekable();
                let mut rest = text;
                while let Some(picture) = pictures.next() {
                    let end = pictures.peek().map_or(text.range().end, |_| picture.rows.end);
                    sections.push(Section::Picture(picture, rest.to(end)));
                    rest = rest.from(end);
                }
            }
            Kind::Other(mut read) => {
                let mut rest = text.trim();
                for line in marked_lines(rest, *b"#[[") {
                    if let Some(next) = signed(line).filter(|_| line.start() > rest.start()) {
                        sections.push(Section::Other(read, rest.to(line.start())));
                        (rest, read) = (rest.from(line.start()), next);
                    }
                }
                sections.push(Section::Other(read, rest));
            }
        }
    }
    Ok(sections)
}

/// The parts of a post that are patterns, or else its first block of code. Other blocks get a warning.
fn unwrapped<'a>(
    text: Piece<'a>,
    budget: &Budget,
    warnings: &mut Vec<Fault>,
) -> Result<Vec<Piece<'a>>, Fault> {
    let parts = paste::parts(text);
    if parts.len() == 1 {
        return Ok(vec![text]);
    }
    let (mut patterns, mut others) = (Vec::new(), Vec::new());
    for paste::Part { text, is_code } in parts {
        if is_plainly_pattern(text) || picture::is_picture(text, budget)? {
            patterns.push(text);
        } else if is_code && !text.trim().is_empty() && !text.trim().starts_with("@RULE") {
            others.push(text);
        }
    }
    if patterns.is_empty() {
        patterns.push(if others.is_empty() { paste::parts(text)[0].text } else { others.remove(0) });
    }
    let warning =
        |block: &Piece<'_>| skipped("this block is ignored").mark(block.trim().range(), "not a pattern");
    warnings.extend(others.iter().map(warning));
    Ok(patterns)
}
