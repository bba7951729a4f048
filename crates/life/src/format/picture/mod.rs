//! Pictures: a character for each cell, as in a `.cells` file, or rows of 0 and 1 as programs print them.

mod heading;
mod lines;
mod symbols;

use std::ops::Range;

use gardner_base::{Budget, Fault};

use self::lines::{Kind, Line};
pub(super) use self::symbols::USUAL;
use self::symbols::{Symbols, is_spaced};
use super::{Reading, bad_pattern, default_origin, skipped, stray};
use crate::text::Piece;
use crate::{Builder, Pattern};

/// The cells of a picture. Its rule is compiled later, when rule files are in reach.
#[derive(Clone, Debug, Default)]
pub(super) struct Picture {
    /// The x, y and length of each run of live cells.
    runs: Vec<[u32; 3]>,
    width: usize,
    height: usize,
    rule: Option<Range<usize>>,
    /// From the first row to the last.
    pub rows: Range<usize>,
}

impl Picture {
    pub fn draw(&self, reading: &Reading<'_>) -> Result<Pattern, Fault> {
        let rules = reading.rules(self.rule.clone().map(|name| reading.text.slice(name)))?;
        let mut builder = Builder::new(reading.budget);
        for &[x, y, length] in &self.runs {
            builder.run(x.into(), y.into(), length.into(), 1)?;
        }
        let origin = default_origin(rules.written.grid(), (self.width as u64, self.height as u64));
        rules.apply(builder.finish(rules.written.clone(), origin)?, reading.budget)
    }

    fn add_row(&mut self, left: usize, cells: &[bool]) {
        let mut x = left;
        for run in cells.chunk_by(bool::eq) {
            self.runs.extend(run[0].then_some([x as u32, self.height as u32, run.len() as u32]));
            x += run.len();
        }
        (self.width, self.height) = (self.width.max(x), self.height + 1);
    }
}

/// The rows of one picture, and the titles and numbers above them.
#[derive(Default)]
struct Block<'a> {
    heading: Vec<Line<'a>>,
    rows: Vec<Line<'a>>,
    rule: Option<Piece<'a>>,
}

fn classify<'a>(text: Piece<'a>, budget: &Budget) -> Result<(Vec<Line<'a>>, Symbols), Fault> {
    let mut lines = lines::read(text, budget)?;
    let symbols = Symbols::of(&lines);
    lines::settle(&mut lines, |line| symbols.is_comment(line));
    Ok((lines, symbols))
}

fn is_row(line: &Line<'_>) -> bool {
    matches!(line.kind, Kind::row | Kind::bits)
}

fn span(rows: &[Line<'_>]) -> Range<usize> {
    rows.first().zip(rows.last()).map_or(0..0, |(first, last)| first.text.start()..last.text.range().end)
}

/// Whether a text is meant as a picture: it has a rule or two rows together, and ends in a row or is mostly rows.
pub(super) fn is_picture(text: Piece<'_>, budget: &Budget) -> Result<bool, Fault> {
    let (mut lines, _) = classify(text, budget)?;
    let has_rule = lines.iter().any(|line| line.rule.is_some());
    lines.retain(|line| is_row(line) || matches!(line.kind, Kind::numbers | Kind::stray));
    let rows = lines.iter().filter(|line| is_row(line)).count();
    let is_wide = |row: &Line<'_>| !matches!(&*row.text, "0" | "1" | "_");
    let has_pair = lines.windows(2).any(|pair| pair.iter().all(is_row) && pair.iter().any(is_wide));
    Ok((has_pair || has_rule) && (lines.last().is_some_and(is_row) || 2 * rows > lines.len()))
}

/// The pictures in a text, of which there is at least one. A literal's first line starts after its brace.
pub(super) fn read(
    text: Piece<'_>,
    is_literal: bool,
    budget: &Budget,
    warnings: &mut Vec<Fault>,
) -> Result<Vec<Picture>, Fault> {
    let (mut lines, symbols) = classify(text, budget)?;
    let has_rows = lines.iter().any(is_row);
    if let Some(line) =
        lines.iter().find(|line| line.kind == Kind::stray || line.kind == Kind::label && !has_rows)
    {
        return Err(blame_stray(line, &lines, symbols));
    }
    let margin = lines.iter().skip(1).filter(|line| is_row(line)).map(|line| line.indentation).min();
    if let Some(first) = lines.first_mut().filter(|first| is_literal && first.gap == 0) {
        first.indentation = margin.unwrap_or(0);
    }
    let (blocks, rest) = blocks(&lines, is_literal, symbols);
    let mut pictures = Vec::new();
    for block in &blocks {
        budget.check()?;
        let picture = match block.rows.first().map(|row| row.kind) {
            Some(Kind::bits) => from_bits(block, blocks.len() == 1)?,
            _ => from_symbols(&block.rows, symbols, is_literal, warnings)?,
        };
        pictures.push(Picture { rows: span(&block.rows), rule: block.rule.map(Piece::range), ..picture });
    }
    heading::check(&blocks, &pictures, &rest, symbols, warnings)?;
    let could_be_row = |line: &&Line<'_>| symbols.could_be_row(&line.text, pictures[0].width);
    match lines.iter().filter(|line| line.kind == Kind::comment).find(could_be_row) {
        Some(line) => Err(bad_pattern("this line could be a comment or a row")
            .mark(line.text.range(), "starts with `#`")
            .help("start a row with `O` in place of `#`, or put a space after the `#` of a comment")),
        None => Ok(pictures),
    }
}

fn blame_stray(line: &Line<'_>, lines: &[Line<'_>], symbols: Symbols) -> Fault {
    let is_numeric = line.text.chars().all(|c| c.is_ascii_digit() || " \t,;-[](){}".contains(c));
    let has_bits =
        is_numeric && line.numbers().next().is_some() && !lines.iter().any(|line| line.kind == Kind::row);
    let is_stray = |c: char| match has_bits {
        true => matches!(c, '2'..='9' | '-'),
        false if line.text.starts_with(['0', '1']) && "01,;[](){}".contains(c) => false,
        false => !c.is_whitespace() && c != '.' && !symbols.is_cell(c) && !USUAL.contains(c),
    };
    let found = line.text.characters().find(|c| c.contains(is_stray)).unwrap_or(line.text);
    if has_bits { stray(found, "rows of 0 and 1").help(heading::COORDINATES) } else { symbols.blame(found) }
}

/// Divides lines into pictures, and gives the titles and numbers that are left below the last.
fn blocks<'a>(lines: &[Line<'a>], is_literal: bool, symbols: Symbols) -> (Vec<Block<'a>>, Vec<Line<'a>>) {
    let is_bits = |line: &Line<'_>| line.kind == Kind::bits;
    // Otherwise each row has a label or an empty line of its own.
    let is_stacked = lines.windows(2).any(|pair| pair.iter().all(is_bits) && pair[1].gap == 0);
    let is_drawn = !lines.iter().any(is_bits);
    let bits: Vec<_> = lines.iter().filter(|line| is_bits(line)).collect();
    let gaps_divide = match is_drawn {
        true => !is_literal && are_frames(lines, symbols),
        false => bits.chunk_by(|_, next| next.gap == 0).all(|rows| rows.len() > 1),
    };
    let (mut blocks, mut heading, mut rule, mut has_ended) =
        (vec![Block::default()], Vec::new(), None, false);
    for line in lines {
        rule = line.rule.or(rule);
        match line.kind {
            Kind::row | Kind::bits => {
                let is_apart = std::mem::take(&mut has_ended) || gaps_divide && line.gap > 0;
                if is_apart && blocks.last().is_some_and(|block| !block.rows.is_empty()) {
                    blocks.push(Block::default());
                }
                let block = blocks.last_mut().expect("there is always a block");
                block.heading.append(&mut heading);
                block.rows.push(*line);
                block.rule = rule;
            }
            Kind::title | Kind::numbers => {
                heading.push(*line);
                has_ended = true;
            }
            Kind::label => has_ended |= is_stacked || is_drawn,
            kind => has_ended |= kind == Kind::end || line.text.starts_with("!Name:"),
        }
    }
    blocks.last_mut().expect("there is always a block").rule = rule;
    (blocks, heading)
}

/// Whether empty lines stand between pictures of one size. In a `.cells` file, they are rows.
fn are_frames(lines: &[Line<'_>], symbols: Symbols) -> bool {
    let rows: Vec<_> = lines.iter().filter(|line| line.kind == Kind::row).collect();
    let mut heights = rows.chunk_by(|_, next| next.gap == 0).map(<[_]>::len);
    let (Some(dead), Some(height @ 2..)) = (symbols.dead, heights.next()) else { return false };
    heights.all(|other| other == height)
        && rows.windows(2).all(|pair| pair[0].text.chars().count() == pair[1].text.chars().count())
        && (dead != '.' || rows.iter().any(|row| row.text.chars().all(|c| c == dead || c == ' ')))
}

fn from_bits(Block { heading, rows, .. }: &Block<'_>, is_alone: bool) -> Result<Picture, Fault> {
    // Without a 0 anywhere, the dead cells may be the empty ones at the start of a row.
    let has_dead = rows.iter().any(|row| row.bits().any(|bit| !bit));
    let lead = |row: &Line<'_>| row.whole.find(|c| !" \t,;\"".contains(c));
    let is_shifted = |row: &Line<'_>| !has_dead && lead(row) != lead(&rows[0]) && !row.is_enclosed;
    let lines = rows.chunk_by(|a, b| a.whole.start() == b.whole.start());
    let is_bare = |line: &&[Line<'_>]| line[0].whole.chars().all(|c| "01 \t".contains(c));
    let shared = lines.filter(|line| (2..rows.len()).contains(&line.len())).find(is_bare);
    if let Some(row) = rows.iter().find(|row| row.is_uneven() || is_shifted(row)).or(shared.map(|it| &it[0]))
    {
        return Err(uneven(row));
    }
    let mut picture = Picture::default();
    for row in rows {
        let cells: Vec<bool> = row.bits().collect();
        if picture.height > 0 && cells.len() != picture.width {
            return Err(bad_pattern("rows of 0 and 1 must all be the same length")
                .mark(row.text.range(), format!("{} cells", cells.len()))
                .mark(rows[0].text.range(), format!("{} cells", picture.width)));
        }
        picture.add_row(0, &cells);
    }
    let has_size = heading.iter().any(|line| line.kind == Kind::numbers);
    let (message, help) = if picture.width < 2 || picture.height < 2 {
        ("a picture of 0 and 1 needs two rows and two columns", heading::COORDINATES)
    } else if picture.width == 2 && rows[0].text.len() > 2 && !has_size && is_alone {
        let help = "draw rows with `.` and `O`, or put `#Life 1.06` above coordinates";
        ("these lines could be rows of two cells, or the x and y of live cells", help)
    } else {
        return Ok(picture);
    };
    Err(bad_pattern(message).mark(span(rows), "these").help(help))
}

fn uneven(row: &Line<'_>) -> Fault {
    bad_pattern("this row has a gap in it")
        .mark(row.whole.range(), "an empty cell, or two pictures side by side?")
        .help("write every dead cell, as 0 or `.`, and put each picture below the one before")
}

fn from_symbols(
    rows: &[Line<'_>],
    symbols: Symbols,
    is_literal: bool,
    warnings: &mut Vec<Fault>,
) -> Result<Picture, Fault> {
    let dead = symbols.dead.unwrap_or(' ');
    if symbols.is_doubled(rows) {
        const ADVICE: &str =
            "draw each cell with one character; gardner does that when its output is not a terminal";
        let (message, first) = ("these cells seem to be two characters wide", rows[0].text.range());
        let is_square = rows.chunk_by(|a, b| *a.text == *b.text).all(|equal| equal.len().is_multiple_of(2));
        let has_dead =
            rows.iter().any(|row| row.text.contains(dead) || row.indentation != rows[0].indentation);
        if "█▓".contains(symbols.live) && dead != '.' && has_dead {
            return Err(bad_pattern(message).mark(first, "the first row").help(ADVICE));
        } else if !is_literal && (!is_square && rows.len() > 1 || symbols.live == '█') {
            warnings.push(skipped(message).mark(first, "each character was read as a cell").help(ADVICE));
        }
    }
    // One row is too little to show that a space or a dash is a cell.
    if let [row] = rows
        && let Some(odd) =
            row.text.characters().find(|c| c.is_ascii() && !USUAL.contains(&**c) && &**c != ".")
    {
        return Err(Symbols { dead: None, ..symbols }.blame(odd));
    }
    let spaced = symbols.dead.is_some() && rows.iter().all(|row| is_spaced(&row.text));
    let spaced = spaced && rows.iter().any(|row| row.text.contains(char::is_whitespace));
    let margin = rows.iter().map(|row| row.indentation).min().unwrap_or(0);
    let indented = rows.iter().find(|row| row.indentation > margin);
    let mut cells = rows.iter().flat_map(|row| row.text.characters());
    if let Some(row) = rows.iter().find(|row| spaced && row.is_uneven()) {
        return Err(uneven(row));
    } else if let Some(row) = indented.filter(|_| !spaced && symbols.dead.is_some()) {
        let warning = skipped("the rows of this picture are not indented alike")
            .mark(row.text.range(), "the spaces before this are read as dead cells");
        warnings.push(warning.help(format!("line the rows up, and write `{dead}` for each dead cell")));
    } else if symbols.dead.is_none()
        && indented.is_none()
        && rows.len() > 1
        && rows.iter().all(|row| row.text.len() == rows[0].text.len() && !row.text.contains(' '))
        && let Some(other) = cells.find(|cell| !cell.starts_with(symbols.live) && USUAL.contains(&**cell))
    {
        let warning = skipped(format!("both `{}` and `{}` are read as live cells", symbols.live, &*other));
        warnings.push(warning.mark(other.range(), "no cell is dead").help("write `.` for a dead cell"));
    }
    let mut picture = Picture::default();
    for row in rows {
        picture.height += if picture.height > 0 { row.gap } else { 0 };
        picture.add_row(if spaced { 0 } else { row.indentation - margin }, &symbols.cells(row.text, spaced)?);
    }
    Ok(picture)
}
