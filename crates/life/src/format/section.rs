//! Finds the patterns in a text, and tells the format of each by its content.

use gardner_base::{Budget, Fault};

use super::picture::{self, Picture};
use super::rle::{self, Rle};
use super::{Reading, bad_pattern, lif, macrocell, mcell, paste, skipped};
use crate::Pattern;
use crate::text::{Piece, filled_lines};

/// A format that can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Macrocell,
    MCell,
    Life105,
    Life106,
    Dblife,
    Rle,
    Picture,
}

/// The formats that name themselves in their first line.
const SIGNATURES: [(&str, Kind); 4] = [
    (macrocell::SIGNATURE, Kind::Macrocell),
    ("#MCell", Kind::MCell),
    ("#Life 1.05", Kind::Life105),
    ("#Life 1.06", Kind::Life106),
];

impl Kind {
    pub fn of(text: Piece<'_>) -> Kind {
        match Kind::signed(text) {
            Some(kind) => kind,
            None if rle::has_structure(text) => Kind::Rle,
            None if lif::has_blocks(text) => Kind::Life105,
            None if lif::is_dblife(text) => Kind::Dblife,
            None if rle::is_one_row(text) => Kind::Rle,
            None => Kind::Picture,
        }
    }

    fn signed(text: Piece<'_>) -> Option<Kind> {
        SIGNATURES.into_iter().find_map(|(start, kind)| text.trim().strip_prefix(start).map(|_| kind))
    }
}

/// Whether a text could be nothing but a pattern's file.
pub(super) fn is_plainly_pattern(text: Piece<'_>) -> bool {
    Kind::signed(text).is_some() || rle::is_plainly_rle(text)
}

/// The text of one pattern.
pub(super) enum Section<'a> {
    Rle(Box<Rle<'a>>),
    /// A picture, and the text that its comments are in.
    Picture(Picture, Piece<'a>),
    Other(Kind, Piece<'a>),
}

impl<'a> Section<'a> {
    pub fn read(&self, reading: &Reading<'_>) -> Result<Pattern, Fault> {
        match *self {
            Section::Rle(ref rle) => rle.read(reading),
            Section::Picture(ref picture, _) => picture.draw(reading),
            Section::Other(Kind::Macrocell, text) => macrocell::read_pattern(reading, text),
            Section::Other(Kind::MCell, text) => mcell::read(reading, text),
            Section::Other(Kind::Life105, text) => lif::read_blocks(reading, text),
            Section::Other(Kind::Life106, text) => lif::read_cells(reading, text),
            Section::Other(_, text) => lif::read_dblife(reading, text),
        }
    }

    /// The parts of the text that may have the pattern's comments in them.
    pub fn remarks(&self) -> &[Piece<'a>] {
        match self {
            Section::Rle(rle) => &rle.remarks,
            Section::Picture(_, text) | Section::Other(_, text) => std::slice::from_ref(text),
        }
    }

    /// A fault unless this is the only pattern. For RLE it is a warning, since Golly reads just the first.
    pub fn alone(&self, others: &[Section<'_>], warnings: &mut Vec<Fault>) -> Result<(), Fault> {
        let place = match others.first() {
            None => return Ok(()),
            Some(Section::Rle(rle)) => rle.first_line.range(),
            Some(Section::Picture(picture, _)) => picture.rows.clone(),
            Some(Section::Other(_, text)) => filled_lines(*text).next().unwrap_or(*text).range(),
        };
        let message = format!("this text holds {} patterns", others.len() + 1);
        let blame = |fault: Fault| {
            fault.mark(place, "the second").help("`load(path, all: true)` gives a list of them all")
        };
        match self {
            Section::Rle(_) => warnings.push(blame(skipped(message + ", and only the first is read"))),
            _ => return Err(blame(bad_pattern(message))),
        }
        Ok(())
    }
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
            kind @ (Kind::Macrocell | Kind::Dblife) => sections.push(Section::Other(kind, text)),
            mut kind => {
                let mut rest = text;
                let signed = filled_lines(text).skip(1).filter_map(|line| Some((line, Kind::signed(line)?)));
                for (line, next) in signed {
                    sections.push(Section::Other(kind, rest.to(line.start())));
                    (rest, kind) = (rest.from(line.start()), next);
                }
                sections.push(Section::Other(kind, rest));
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
        patterns.push(if others.is_empty() { paste::before_markup(text) } else { others.remove(0) });
    }
    let warning =
        |block: &Piece<'_>| skipped("this block is ignored").mark(block.trim().range(), "not a pattern");
    warnings.extend(others.iter().map(warning));
    Ok(patterns)
}
