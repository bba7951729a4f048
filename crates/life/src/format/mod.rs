//! Patterns as text: what people paste, and the files that Golly reads and writes.

pub mod archive;
mod comments;
pub mod gzip;
mod lif;
mod literal;
mod macrocell;
mod matrix;
mod mcell;
mod paste;
mod picture;
mod rle;
#[cfg(test)]
mod tests;
mod write;

use std::str::FromStr;

use dashu_int::IBig;
use gardner_base::wording::DASHES;
use gardner_base::{Budget, Code, Fault};

pub use self::literal::Drawing;
use self::matrix::Matrix;
pub use self::write::Format;
use super::grid::Grid;
use super::rule::Notation;
use super::text::{Piece, filled_lines};
use super::{NoFiles, Pattern, Rule, RuleFiles, names};

/// About as many digits as the largest integer that a script can hold.
const MAX_DIGITS: usize = 5_000_000;

/// Reads patterns in any format, which it tells by their content. Faults point into the text.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    /// A rule that overrides any that the text gives.
    pub under: Option<&'a Rule>,
    /// Where to find the rules that a pattern names.
    pub files: &'a dyn RuleFiles,
    /// The limits on reading.
    pub budget: &'a Budget,
}

impl Reader<'_> {
    /// Reads the body of a `pattern { … }` literal, whose first line starts after the brace.
    ///
    /// `drawing` is what the grammar made of it, if anything.
    pub fn literal(&self, body: &str, drawing: Option<&Drawing>) -> Result<Pattern, Fault> {
        let body = Piece::whole(body);
        if let Some(pattern) = drawing.map_or(Ok(None), |drawing| drawing.draw(self, body))? {
            return Ok(pattern);
        }
        self.any(body, picture::Start::MidLine).map_err(|fault| {
            names::in_braces(body.trim()).or_else(|| names::file(body.trim())).unwrap_or(fault)
        })
    }

    /// Reads a pattern, a common name or an apgcode.
    pub fn text(&self, text: &str) -> Result<Pattern, Fault> {
        if let Some(pattern) = rle::read_bare(self, text)? {
            return Ok(pattern);
        }
        if let Some(pattern) = picture::read_bare(self, text)? {
            return Ok(pattern);
        }
        if let Some(rle) = names::rle_of(text) {
            return self.text(rle);
        }
        if let Some(pattern) = Pattern::from_apgcode(text, self.under.unwrap_or(&Rule::life()), self.budget)?
        {
            return Ok(pattern);
        }
        self.any(Piece::whole(text), picture::Start::OwnLine).map_err(|fault| {
            names::file(Piece::whole(text).trim()).or_else(|| names::unknown(text)).unwrap_or(fault)
        })
    }

    /// Reads a file, which must hold more than comments. The pattern keeps those.
    pub fn file(&self, text: &str) -> Result<Pattern, Fault> {
        let text = Piece::whole(text);
        if Signature::of(text).is_none()
            && picture::rows(text).all(|row| row.trim().is_empty())
            && !is_dashed(text)
        {
            let what = if text.trim().is_empty() { "is empty" } else { "holds only comments" };
            return Err(bad_pattern(format!("this file {what}")).mark(0..0, "no pattern here"));
        }
        let (pattern, comments) =
            (self.any(text, picture::Start::OwnLine)?, comments::read(paste::inside(text)));
        Ok(if comments.is_empty() { pattern } else { pattern.with_comments(comments.into()) })
    }

    fn any(&self, text: Piece<'_>, start: picture::Start) -> Result<Pattern, Fault> {
        let inside = paste::inside(text);
        let (text, start) =
            if inside.len() < text.len() { (inside, picture::Start::OwnLine) } else { (text, start) };
        let pattern = match Signature::of(text) {
            Some(Signature::Macrocell) => self.macrocell(text),
            Some(Signature::MCell) => mcell::read(self, text),
            Some(Signature::Life105) => lif::read_blocks(self, text),
            Some(Signature::Life106) => lif::read_cells(self, text),
            None => self.without_signature(text, start),
        };
        pattern.map_err(|fault| match text.trim().starts_with('<') {
            true => fault.help("this looks like a web page; save the pattern's own text instead"),
            false => fault,
        })
    }

    /// Reads the formats that have no signature: RLE and the kinds of picture.
    fn without_signature(&self, text: Piece<'_>, start: picture::Start) -> Result<Pattern, Fault> {
        let matrix = || Matrix::find(text).map(|matrix| matrix.draw(self));
        if !rle::is_rle(text) {
            if text.contains('#')
                && filled_lines(text).filter_map(position_line).any(|place| point(place).is_ok())
            {
                return lif::read_blocks(self, text);
            }
            let dashed = is_dashed(text).then(matrix).flatten();
            return dashed.unwrap_or_else(|| {
                picture::read(self, text, start).or_else(|fault| matrix().unwrap_or(Err(fault)))
            });
        }
        if rle::has_structure(text) {
            return rle::read(self, text);
        }
        // Numbers without `$` or `!` may be a matrix's size or cells, or the counts of dblife.
        matrix()
            .or_else(|| picture::is_dblife(text).then(|| picture::read_dblife(self, text)))
            .unwrap_or_else(|| {
                rle::read(self, text).map_err(|fault| {
                    match picture::rows(text).filter(|row| !row.trim().is_empty()).nth(1) {
                        // It is more likely a picture with a stray character than RLE of one row.
                        Some(_) => picture::read(self, text, start).err().unwrap_or(fault),
                        None => fault,
                    }
                })
            })
    }

    fn macrocell(&self, text: Piece<'_>) -> Result<Pattern, Fault> {
        let file = macrocell::read(text.as_str(), self.budget)?;
        let rule = self.rule(file.rule)?;
        let pattern = Pattern::from_tree(rule.written.clone(), file.generation, file.tree, self.budget)?;
        rule.apply(pattern.checked()?, self.budget)
    }

    /// The rule for a pattern whose text may name one.
    fn rule(&self, written: Option<Piece<'_>>) -> Result<Rules, Fault> {
        let written = written.filter(|text| !text.is_empty());
        let rule = match (self.under, written) {
            (Some(under), Some(text))
                if under.states() == 2
                    && let Some(history) =
                        Notation::read(&text).ok().and_then(|it| it.life_with_same_states(self.budget)) =>
            {
                return Ok(Rules { written: history?.on(under.grid()), wanted: Some(under.clone()) });
            }
            (Some(under), _) => under.clone(),
            (None, Some(text)) => {
                Rule::parse(&text, self.files, self.budget).map_err(|fault| fault.offset(text.start()))?
            }
            (None, None) => Rule::life(),
        };
        Ok(Rules { written: rule, wanted: None })
    }
}

/// Checks a literal's body as far as that can be done before its `under` rule is known.
pub fn check_literal(body: &str, drawing: Option<&Drawing>, budget: &Budget) -> Result<(), Fault> {
    let every_state = Rule::from_str("//256")?;
    Reader { under: Some(&every_state), files: &NoFiles, budget }.literal(body, drawing).map(drop)
}

/// Whether a text is surely meant as a pattern: it has a format's signature, or is plainly RLE.
pub fn is_pattern(text: &str) -> bool {
    let text = paste::inside(Piece::whole(text));
    Signature::of(text).is_some() || rle::is_plainly_rle(text)
}

/// Whether a text is a picture of several rows with one symbol for live cells and one for dead, such as 1 and 0.
pub fn is_matrix(text: &str) -> bool {
    Matrix::find(paste::inside(Piece::whole(text))).is_some()
}

/// Whether a text is a rectangle of `#` and `-`, whose rows would otherwise count as comments.
fn is_dashed(text: Piece<'_>) -> bool {
    let width = filled_lines(text).next().map_or(0, |row| row.len());
    filled_lines(text).all(|row| row.len() == width && row.bytes().all(|cell| b"#-".contains(&cell)))
        && text.contains('-')
}

impl FromStr for Pattern {
    type Err = Fault;

    /// Reads a picture, RLE or any other format, or a common name, under any rule that needs no file.
    fn from_str(text: &str) -> Result<Pattern, Fault> {
        Reader { under: None, files: &NoFiles, budget: &Budget::default() }.text(text)
    }
}

/// The formats that name themselves in their first line.
#[derive(Clone, Copy)]
enum Signature {
    Macrocell,
    MCell,
    Life105,
    Life106,
}

impl Signature {
    fn of(text: Piece<'_>) -> Option<Signature> {
        let signatures = [
            (macrocell::SIGNATURE, Signature::Macrocell),
            ("#MCell", Signature::MCell),
            ("#Life 1.05", Signature::Life105),
            ("#Life 1.06", Signature::Life106),
        ];
        let text = text.trim();
        signatures.into_iter().find_map(|(start, format)| text.strip_prefix(start).map(|_| format))
    }
}

/// The rule that a text's states are written in, and the one to end up under, if that is another.
struct Rules {
    written: Rule,
    wanted: Option<Rule>,
}

impl Rules {
    fn apply(self, pattern: Pattern, budget: &Budget) -> Result<Pattern, Fault> {
        match self.wanted {
            Some(rule) => pattern.under(rule, budget),
            None => Ok(pattern),
        }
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

/// The position in a line such as `#P -4 -1`.
fn position_line(line: Piece<'_>) -> Option<Piece<'_>> {
    tagged_closely(line, "#P", |rest| point(rest).is_ok())
}

/// The rule in a line such as `#r 23/3`. With a capital, the tag can also give a position.
fn rule_line(line: Piece<'_>) -> Option<Piece<'_>> {
    let capital = || tagged_closely(line, "#R", is_notation).filter(|&rule| is_notation(rule));
    tagged_closely(line, "#r", is_notation).or_else(capital)
}

fn is_notation(text: Piece<'_>) -> bool {
    text.contains('/') && Notation::read(&text).is_ok()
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

/// A fault for a character that a format lacks.
fn stray(found: Piece<'_>, format: &str) -> Fault {
    bad_pattern(format!("`{}` has no meaning in {format}", found.escape_debug()))
        .mark(found.range(), "not a cell")
}
