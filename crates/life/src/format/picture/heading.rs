//! Accounts for the titles and numbers around pictures.

use gardner_base::Fault;
use gardner_base::wording::stated_size;

use super::lines::{Kind, Line};
use super::symbols::Symbols;
use super::{Block, Picture, blame_stray};
use crate::format::{bad_pattern, skipped};
use crate::text::Piece;

pub(super) const COORDINATES: &str = "if these are the x and y of live cells, put `#Life 1.06` above them";

/// Checks the heading of each picture, and the `rest` below the last.
pub(super) fn check(
    blocks: &[Block<'_>],
    pictures: &[Picture],
    rest: &[Line<'_>],
    symbols: Symbols,
    warnings: &mut Vec<Fault>,
) -> Result<(), Fault> {
    let mut has_size = false;
    for (index, (block, picture)) in blocks.iter().zip(pictures).enumerate() {
        let below = if index + 1 == blocks.len() { rest } else { &[] };
        if let Some(title) = block.heading.iter().chain(below).find(|line| holds_row(line, picture, symbols))
        {
            return Err(bad_pattern("this line could be a title or a row")
                .mark(title.text.range(), "this has both words and cells")
                .help("put each row on a line of its own, and `#` before a comment"));
        }
        has_size |= check_numbers(block, picture, (index == 0).then_some(pictures.len()), warnings)?;
    }
    for line in rest.iter().filter(|line| line.rule.is_none()) {
        // A judge's input ends with a size of 0.
        let is_end = has_size && line.numbers().all(|number| &*number == "0");
        if line.kind == Kind::numbers && !is_end {
            let help = if line.numbers().count() == 2 { COORDINATES } else { "a cell is 0 or 1" };
            return Err(bad_pattern("these numbers are neither a row nor the size of a picture")
                .mark(line.text.range(), "no rows follow")
                .help(help));
        } else if pictures[0].height == 0 {
            return Err(blame_stray(line, &[], symbols));
        }
    }
    if let Some(line) = rest.iter().find(|line| line.rule.is_none()) {
        warnings.push(skipped("the text below the picture is ignored").mark(line.text.range(), "from here"));
    }
    Ok(())
}

/// Whether a title has about as many cells together as a row has.
fn holds_row(line: &Line<'_>, picture: &Picture, symbols: Symbols) -> bool {
    let words: Vec<_> = line.text.split(|c| " \t,:([])".contains(c)).map(Piece::as_str).collect();
    let has_symbols =
        |run: &[&str]| run.concat().chars().count() == picture.width && run.concat().contains(|c| c != '-');
    let has_bits = |run: &[&str]| {
        run.len() >= (picture.width - 1).max(2)
            || run.iter().any(|word| word.len() == picture.width && word.starts_with('0'))
    };
    line.kind == Kind::title
        && picture.width > 1
        && (words.split(|word| !word.chars().all(|c| symbols.is_cell(c))).any(has_symbols)
            || words
                .split(|word| !word.starts_with(['0', '1']) || word.contains(|c| !"01.".contains(c)))
                .any(has_bits))
}

/// Checks the numbers above a picture, and says whether there are any. The first may be the `count` of pictures.
fn check_numbers(
    block: &Block<'_>,
    picture: &Picture,
    count: Option<usize>,
    warnings: &mut Vec<Fault>,
) -> Result<bool, Fault> {
    let lines = block.heading.iter().filter(|line| line.kind == Kind::numbers);
    let mut numbers: Vec<_> =
        lines.flat_map(Line::numbers).map(|it| (it.parse().unwrap_or(0), it.range())).collect();
    // A single number in a title may be a population.
    for title in block.heading.iter().filter(|line| line.kind == Kind::title) {
        if let ([a, b], []) = (&stated_size(&title.text)[..], &numbers[..]) {
            numbers.extend([*a, *b].map(|side| (side, title.text.range())));
        }
    }
    if numbers.is_empty() {
        return Ok(false);
    }
    if numbers.len() != 2 && Some(numbers[0].0) == count {
        numbers.remove(0);
    }
    let Picture { width, height, .. } = *picture;
    // Rows may leave out their last dead cells.
    let is_ragged = block.rows.windows(2).any(|pair| pair[0].text.len() != pair[1].text.len());
    let is_width = |stated| stated == width || stated > width && is_ragged;
    let agree = |a, b| is_width(a) && b == height || is_width(b) && a == height;
    match numbers[..] {
        [] => {}
        [(side, _)] if side == height || is_width(side) => {}
        [(first, _), (side, _)] if Some(first) == count && side == width && side == height => {}
        _ if let Some(at) = numbers.windows(2).position(|pair| agree(pair[0].0, pair[1].0)) => {
            numbers.drain(at..at + 2);
            let warning = |(_, place)| skipped("this number is ignored").mark(place, "not part of the size");
            warnings.extend(numbers.into_iter().map(warning));
        }
        _ => {
            return Err(bad_pattern(format!(
                "the size above this picture does not agree with its {width}×{height} cells"
            ))
            .mark(numbers[0].1.start..numbers[numbers.len() - 1].1.end, "the size")
            .mark(picture.rows.clone(), "the rows"));
        }
    }
    Ok(true)
}
