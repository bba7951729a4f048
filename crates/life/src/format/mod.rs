//! Patterns as text: what people paste, and the files that Golly reads and writes.
//!
//! A text is cut into patterns, and the format of each is told once by its content (`section`). Then the one reader of
//! that format reads it. What a reader skips, it reports as a warning.

pub mod archive;
mod comments;
pub mod gzip;
mod lif;
mod literal;
mod macrocell;
mod mcell;
mod paste;
mod picture;
mod rle;
mod rules;
mod section;
#[cfg(test)]
mod tests;
mod write;

use std::str::FromStr;

use dashu_int::IBig;
use gardner_base::wording::DASHES;
use gardner_base::{Budget, Code, Fault};

pub use self::literal::Literal;
use self::section::Section;
pub use self::write::Format;
use crate::grid::Grid;
use crate::text::Piece;
use crate::{NoFiles, Pattern, Rule, RuleFiles, names};

/// About as many digits as the largest integer that a script can hold.
const MAX_DIGITS: usize = 5_000_000;

/// Reads patterns in any format. Faults and warnings point into the text.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    /// A rule that overrides any that the text gives.
    pub under: Option<&'a Rule>,
    /// Where a rule's name is looked up.
    pub files: &'a dyn RuleFiles,
    /// The limits on time and memory.
    pub budget: &'a Budget,
}

impl<'a> Reader<'a> {
    /// Reads a pattern, a common name or an apgcode.
    pub fn text(self, text: &str, warnings: &mut Vec<Fault>) -> Result<Pattern, Fault> {
        let text = names::rle_of(text).unwrap_or(text);
        if let Some(rle) = rle::Rle::bare(Piece::whole(text)) {
            return rle.read(&self.reading(text));
        } else if let Some(pattern) =
            Pattern::from_apgcode(text, self.under.unwrap_or(&Rule::life()), self.budget)?
        {
            return Ok(pattern);
        }
        let only = self.sections(text, warnings).and_then(|all| section::only(all, warnings));
        only.and_then(|section| section.read(&self.reading(text))).map_err(|fault| {
            names::file(Piece::whole(text).trim()).or_else(|| names::unknown(text)).unwrap_or(fault)
        })
    }

    /// Reads a file of one pattern, which keeps the file's comments.
    pub fn file(self, text: &str, warnings: &mut Vec<Fault>) -> Result<Pattern, Fault> {
        self.reading(text).with_comments(&section::only(self.sections(text, warnings)?, warnings)?)
    }

    /// Reads every pattern in a file.
    pub fn all(self, text: &str, warnings: &mut Vec<Fault>) -> Result<Vec<Pattern>, Fault> {
        let reading = self.reading(text);
        self.sections(text, warnings)?.iter().map(|section| reading.with_comments(section)).collect()
    }

    fn sections<'t>(self, text: &'t str, warnings: &mut Vec<Fault>) -> Result<Vec<Section<'t>>, Fault> {
        section::all(Piece::whole(text), self.budget, warnings).map_err(|fault| {
            match text.trim().starts_with('<') {
                true => fault.help("this looks like a web page; save the pattern's own text instead"),
                false => fault,
            }
        })
    }

    fn reading(self, text: &'a str) -> Reading<'a> {
        let (Reader { under, files, budget }, text) = (self, Piece::whole(text));
        Reading { under, files, budget, text, definitions: rules::definitions(text) }
    }
}

/// A [`Reader`] at work on one text.
struct Reading<'a> {
    under: Option<&'a Rule>,
    files: &'a dyn RuleFiles,
    budget: &'a Budget,
    text: Piece<'a>,
    /// The text from its first `@RULE`.
    definitions: Option<Piece<'a>>,
}

impl Reading<'_> {
    fn with_comments(&self, section: &Section<'_>) -> Result<Pattern, Fault> {
        if matches!(section, Section::Picture(picture, _) if picture.rows.is_empty()) {
            let what = if self.text.trim().is_empty() { "is empty" } else { "holds only comments" };
            return Err(bad_pattern(format!("this file {what}")).mark(0..0, "no pattern here"));
        }
        let pattern = section.read(self)?;
        let comments: String = section.remarks().iter().map(|&text| comments::read(text)).collect();
        Ok(if comments.is_empty() { pattern } else { pattern.with_comments(comments.into()) })
    }
}

/// Whether a text could be nothing but a pattern: it has a format's signature, or is plainly RLE.
pub fn is_pattern(text: &str) -> bool {
    paste::parts(Piece::whole(text)).iter().any(|part| section::is_plainly_pattern(part.text))
}

/// Whether a text is meant as a picture of several rows, drawn with symbols or with 0 and 1.
pub fn is_picture(text: &str, budget: &Budget) -> Result<bool, Fault> {
    let parts = paste::parts(Piece::whole(text));
    parts.iter().try_fold(false, |found, part| Ok(found || picture::is_picture(part.text, budget)?))
}

impl FromStr for Pattern {
    type Err = Fault;

    /// Reads a picture, RLE or any other format, or a common name, under any rule that needs no file.
    fn from_str(text: &str) -> Result<Pattern, Fault> {
        Reader { under: None, files: &NoFiles, budget: &Budget::default() }.text(text, &mut Vec::new())
    }
}

/// Where a text of this size starts if it gives no position. On a bounded grid Golly centres it, or
/// else, if it has no size or does not fit, starts at the grid's top left.
pub fn default_origin(grid: Grid, (width, height): (u64, u64)) -> (IBig, IBig) {
    let fits = |length: u64, side: u32| length > 0 && (side == 0 || length <= u64::from(side));
    let (width, height) = match grid.is_bounded() && fits(width, grid.width) && fits(height, grid.height) {
        true => (width, height),
        false => (grid.width.into(), grid.height.into()),
    };
    (-IBig::from(width / 2), -IBig::from(height / 2))
}

/// Whether a line is a comment, unless it turns out to be a row of a picture drawn with `#`.
fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with(['#', '!'])
}

/// What follows a tag such as `#R` at the start of a trimmed line. Tags differ by case.
fn tagged<'a>(line: Piece<'a>, tag: &str) -> Option<Piece<'a>> {
    let rest = line.strip_prefix(tag).filter(|_| line.starts_with(tag))?;
    (rest.is_empty() || rest.starts_with(char::is_whitespace)).then(|| rest.trim())
}

/// What follows a tag that may lack its space, as in `#P-4 -1`. It must then look like a value, and not a word.
fn tagged_closely<'a>(line: Piece<'a>, tag: &str, is_value: fn(Piece<'a>) -> bool) -> Option<Piece<'a>> {
    tagged(line, tag)
        .or_else(|| line.strip_prefix(tag).filter(|&rest| line.starts_with(tag) && is_value(rest)))
}

fn integer(word: Piece<'_>) -> Result<IBig, Fault> {
    let negated = word.as_str().strip_prefix(|c| c == '-' || DASHES.contains(&c));
    let digits = negated.or(word.as_str().strip_prefix('+')).unwrap_or(&word);
    if digits.len() > MAX_DIGITS {
        return Err(bad_pattern("this number is too long").mark(word.range(), "millions of digits"));
    }
    let size = IBig::from_str(digits).ok().filter(|_| digits.bytes().all(|byte| byte.is_ascii_digit()));
    let size = size.ok_or_else(|| bad_pattern("expected a whole number").mark(word.range(), "not this"))?;
    Ok(if negated.is_some() { -size } else { size })
}

/// Two integers, separated by spaces or a comma.
fn point(text: Piece<'_>) -> Result<(IBig, IBig), Fault> {
    let mut words = text.split(|c| c == ',' || c.is_whitespace());
    match (words.next(), words.next(), words.next()) {
        (Some(x), Some(y), None) => Ok((integer(x)?, integer(y)?)),
        _ => Err(bad_pattern("expected two numbers, x and y").mark(text.range(), "not this")),
    }
}

fn bad_pattern(message: impl Into<String>) -> Fault {
    Fault::new(Code::BadPattern, message)
}

/// A warning about a part of the text.
fn skipped(message: impl Into<String>) -> Fault {
    Fault::new(Code::Skipped, message)
}

/// A fault for a character that a format lacks.
fn stray(found: Piece<'_>, format: &str) -> Fault {
    bad_pattern(format!("`{}` has no meaning in {format}", found.escape_debug()))
        .mark(found.range(), "not a cell")
}
