//! Writes patterns: as files for Golly, and as source that reads back equal.

use std::fmt::{Display, Write};
use std::iter;

use dashu_int::{IBig, UBig};
use gardner_base::{Budget, Code, Fault};

use super::rle::LETTERS;
use super::{comments, default_origin, macrocell};
use crate::{Bounds, Pattern, Rule};

/// The longest line of a file, by custom.
const RLE_COLUMNS: usize = 70;
const LIF_COLUMNS: usize = 80;

/// With more cells than this, a quadtree's source is a macrocell text.
const MAX_SPELLED_OUT: u32 = 1 << 20;

/// A format that patterns are saved in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// `.rle`
    Rle,
    /// `.mc`
    Macrocell,
    /// `.cells`
    Plaintext,
    /// `.lif`
    Life105,
}

impl Format {
    /// The format that an extension in lower case stands for.
    pub fn of_extension(extension: &str) -> Option<Format> {
        match extension {
            "rle" => Some(Format::Rle),
            "mc" => Some(Format::Macrocell),
            "cells" => Some(Format::Plaintext),
            "lif" | "life" => Some(Format::Life105),
            _ => None,
        }
    }
}

impl Pattern {
    /// The text of a file, with as much of the rule, position and generation as the format can hold.
    pub fn write(&self, format: Format, budget: &Budget) -> Result<String, Fault> {
        let definition = self.rule().definition();
        if definition.is_none() {
            self.rule().check_name()?;
        }
        let comments = self.comments().unwrap_or_default();
        match format {
            Format::Rle => {
                // Golly reads `#CXRLE` only at the very start.
                let mut text = self.rle(budget)? + "\n";
                let after_extension =
                    text.find('\n').filter(|_| text.starts_with('#')).map_or(0, |end| end + 1);
                text.insert_str(after_extension, comments);
                text.extend(definition.into_iter().flat_map(|definition| ["\n", definition, "\n"]));
                Ok(text)
            }
            Format::Macrocell => {
                let comments = comments.to_owned() + &comments::definition(definition, '#');
                self.macrocell(self.generation(), &comments, budget)
            }
            Format::Plaintext | Format::Life105 if self.rule().states() > 2 => {
                let message = format!("this format has two states, and {} has more", self.rule());
                Err(Fault::new(Code::BadState, message).help("save it as .rle or .mc"))
            }
            Format::Plaintext | Format::Life105 if self.is_odd_phase() => {
                let message = format!(
                    "this format has no generation, and under {} an odd one differs from an even one",
                    self.rule()
                );
                Err(Fault::new(Code::BadState, message)
                    .help("save it as .rle, or evolve it one more generation"))
            }
            Format::Plaintext => self.plaintext(budget),
            Format::Life105 => self.life_105(budget),
        }
    }

    /// A warning if Golly would misread the pattern in this format, where its coordinates have 32 bits.
    pub fn golly_warning(&self, format: Format) -> Option<Fault> {
        let Bounds { x, y, width, height } =
            self.bounds().filter(|_| matches!(format, Format::Rle | Format::Life105))?;
        let lengths = [&width, &height].map(|length| IBig::from(length.clone()) - 1);
        let corners = [&x + &lengths[0], &y + &lengths[1], x, y];
        let mut numbers = corners.iter().chain(lengths.iter().filter(|_| format == Format::Rle));
        numbers.any(|number| i32::try_from(number).is_err()).then(|| {
            Fault::new(Code::FileFormat, "Golly will misread this file, since its coordinates go beyond 2^31")
                .help("gardner reads it back exactly; for Golly, save it as .mc")
        })
    }

    /// The pattern in RLE, with its position and generation where they are not the default.
    pub fn rle(&self, budget: &Budget) -> Result<String, Fault> {
        Ok(self.rle_header(self.generation()) + &self.rle_runs(RLE_COLUMNS, budget)?)
    }

    /// The runs of the pattern's RLE on one line, without a header.
    pub fn rle_line(&self, budget: &Budget) -> Result<String, Fault> {
        self.rle_runs(usize::MAX, budget)
    }

    /// One line of a script that makes an equal pattern.
    pub fn source(&self, budget: &Budget) -> Result<String, Fault> {
        let rule = self.rule();
        let parity = IBig::from(u8::from(self.is_odd_phase()));
        let quoted = |text: String| format!("pattern(\"{}\")", text.trim_end().replace('\n', "\\n"));
        if self.flat().is_none() && self.population() > MAX_SPELLED_OUT.into() {
            return Ok(quoted(self.macrocell(&parity, "", budget)?));
        }
        let runs = self.rle_runs(usize::MAX, budget)?;
        if rule.grid().is_bounded() || !parity.is_zero() {
            return Ok(quoted(self.rle_header(&parity) + &runs));
        }
        let plain_life = rule.to_string() == Rule::life().to_string();
        let under = if plain_life { String::new() } else { format!("under \"{rule}\" ") };
        Ok(match self.bounds() {
            None => format!("pattern {under}{{ }}"),
            Some(Bounds { x, y, .. }) if x.is_zero() && y.is_zero() => format!("pattern {under}{{ {runs} }}"),
            Some(Bounds { x, y, .. }) => format!("pattern {under}{{ {runs} }}.shift({x}, {y})"),
        })
    }

    fn macrocell(&self, generation: &IBig, comments: &str, budget: &Budget) -> Result<String, Fault> {
        let mut text = macrocell::write(&self.to_tree(budget)?, self.rule(), generation, budget)?;
        text.insert_str(text.find("#R").expect("the rule is always written"), comments);
        Ok(text)
    }

    fn rle_header(&self, generation: &IBig) -> String {
        let Bounds { x, y, width, height } = self.bounds().unwrap_or_default();
        let implied = default_origin(self.rule().grid(), (saturated(&width), saturated(&height)));
        let extension = match generation.is_zero() {
            true if self.is_empty() || (&x, &y) == (&implied.0, &implied.1) => String::new(),
            true => format!("#CXRLE Pos={x},{y}\n"),
            false => format!("#CXRLE Pos={x},{y} Gen={generation}\n"),
        };
        format!("{extension}x = {width}, y = {height}, rule = {}\n", self.rule())
    }

    fn rle_runs(&self, columns: usize, budget: &Budget) -> Result<String, Fault> {
        let symbols = symbols(self.rule().states());
        let mut page = Page::new(&self.population(), columns, budget)?;
        let Bounds { x: left, mut y, .. } = self.bounds().unwrap_or_default();
        let mut x = left.clone();
        for run in self.runs() {
            if run.y != y {
                page.run(&run.y - &y, "$")?;
                (x, y) = (left.clone(), run.y);
            }
            page.run(&run.x - x, &symbols[0])?;
            page.run(run.len.into(), &symbols[usize::from(run.state)])?;
            x = run.x + run.len;
        }
        page.word("!")?;
        Ok(page.text)
    }

    fn plaintext(&self, budget: &Budget) -> Result<String, Fault> {
        let Bounds { x: left, mut y, width, height } = self.bounds().unwrap_or_default();
        let mut page = Page::new(&((width + 1_u8) * height), usize::MAX, budget)?;
        page.word(comments::untagged(self.comments().unwrap_or_default(), "!"))?;
        page.word(format_args!(
            "!Rule: {}\n{}",
            self.rule(),
            comments::definition(self.rule().definition(), '!')
        ))?;
        let mut x = left.clone();
        for run in self.runs() {
            while y < run.y {
                page.word(if x == left { ".\n" } else { "\n" })?;
                (x, y) = (left.clone(), y + 1);
            }
            page.repeat('.', &run.x - x)?;
            page.repeat('O', run.len.into())?;
            x = run.x + run.len;
        }
        page.word(if x == left { ".\n" } else { "\n" })?;
        Ok(page.text)
    }

    /// Rows stay in one block while they fit its columns, and otherwise start another with `#P`.
    fn life_105(&self, budget: &Budget) -> Result<String, Fault> {
        let mut page = Page::new(&self.population(), usize::MAX, budget)?;
        page.word(format_args!(
            "#Life 1.05\n{}",
            comments::untagged(self.comments().unwrap_or_default(), "#D ")
        ))?;
        page.word(comments::definition(self.rule().definition(), '#'))?;
        match self.rule().to_string().as_str() {
            "B3/S23" => page.word("#N")?,
            rule => page.word(format_args!("#R {rule}"))?,
        }
        let edge = self.bounds().unwrap_or_default().x;
        // The block's left column, and the place of the next character.
        let mut at: Option<(IBig, IBig, IBig)> = None;
        for (x, y) in self.runs().flat_map(|run| (0..run.len).map(move |i| (&run.x + i, run.y.clone()))) {
            let fits = |left: &IBig| x >= *left && &x - left < LIF_COLUMNS.into();
            let (left, next) = match at {
                Some((left, next, row)) if fits(&left) && y == row => (left, next),
                Some((left, _, row)) if fits(&left) && &y - &row < 8.into() => {
                    page.word("\n.".repeat(saturated(&(&y - row)) as usize - 1) + "\n")?;
                    (left.clone(), left)
                }
                _ => {
                    let left = if fits(&edge) { edge.clone() } else { x.clone() };
                    page.word(format_args!("\n#P {left} {y}\n"))?;
                    (left.clone(), left)
                }
            };
            page.repeat('.', &x - next)?;
            page.word('*')?;
            at = Some((left, x + 1, y));
        }
        Ok(page.text + "\n")
    }
}

/// How RLE writes each state.
fn symbols(states: u16) -> Vec<String> {
    if states == 2 {
        return vec!["b".to_owned(), "o".to_owned()];
    }
    let prefixes = iter::once(String::new()).chain(('p'..='y').map(String::from));
    let letters =
        |prefix: String| ('A'..).take(LETTERS.into()).map(move |letter| format!("{prefix}{letter}"));
    iter::once(".".to_owned()).chain(prefixes.flat_map(letters)).take(states.into()).collect()
}

fn saturated<'a, N>(number: &'a N) -> u64
where
    u64: TryFrom<&'a N>,
{
    number.try_into().unwrap_or(u64::MAX)
}

/// A text that grows within the budget, and wraps between words.
struct Page<'a> {
    text: String,
    columns: usize,
    line_start: usize,
    budget: &'a Budget,
}

impl<'a> Page<'a> {
    /// A page for about this many characters. It is refused at once if they cannot fit.
    fn new(expected: &UBig, columns: usize, budget: &'a Budget) -> Result<Page<'a>, Fault> {
        budget.check()?;
        let advice = "the pattern is too large to write cell by cell; a .mc file can hold it";
        budget.reserve(saturated(expected)).map_err(|stop| Fault::from(stop).help(advice))?;
        Ok(Page { text: String::new(), columns, line_start: 0, budget })
    }

    fn word(&mut self, word: impl Display) -> Result<(), Fault> {
        let start = self.text.len();
        self.make_room(64)?;
        write!(self.text, "{word}").expect("writing to a string cannot fail");
        if self.text.len() - self.line_start > self.columns && start > self.line_start {
            self.text.insert(start, '\n');
            self.line_start = start + 1;
        }
        Ok(())
    }

    /// A symbol with its count, if that is more than 1.
    fn run(&mut self, count: IBig, symbol: &str) -> Result<(), Fault> {
        match u64::try_from(&count) {
            Ok(0) => Ok(()),
            Ok(1) => self.word(symbol),
            Ok(count) => self.word(format_args!("{count}{symbol}")),
            Err(_) => self.word(format_args!("{count}{symbol}")),
        }
    }

    fn repeat(&mut self, character: char, count: IBig) -> Result<(), Fault> {
        let count = saturated(&count) as usize;
        self.make_room(count)?;
        self.text.extend(iter::repeat_n(character, count));
        Ok(())
    }

    fn make_room(&self, bytes: usize) -> Result<(), Fault> {
        let full = self.text.capacity() - self.text.len() < bytes;
        Ok(self.budget.reserve(if full { (self.text.len() + bytes) as u64 } else { 0 })?)
    }
}
