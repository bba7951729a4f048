//! What surrounds the runs in RLE: comments, `#CXRLE Pos=… Gen=…` and `x = …, y = …, rule = …`.

use dashu_int::IBig;
use gardner_base::Fault;

use super::fields::{Fields, value_of};
use super::{ignored_cells, is_between_runs, last_line};
use crate::format::{integer, is_comment, paste, point, rules, skipped, tagged};
use crate::text::{Piece, filled_lines};

/// One pattern in RLE, whose runs have been found but not read.
#[derive(Default)]
pub(in crate::format) struct Rle<'a> {
    pub(super) position: Option<(IBig, IBig)>,
    pub(super) generation: IBig,
    /// The width and height that the text claims. They need not be true.
    pub(super) size: Option<(u64, u64)>,
    pub(super) rule: Option<Piece<'a>>,
    /// From the first run to the `!`, if it `has_end`.
    pub(super) runs: Piece<'a>,
    pub(super) has_end: bool,
    /// The header, or else the first line of runs.
    pub first_line: Piece<'a>,
    /// The parts of the text that its comments are in.
    pub remarks: Vec<Piece<'a>>,
}

impl<'a> Rle<'a> {
    /// The pattern in a text such as `bo$2bo$3o!`. Scripts make many of these, and nothing needs to be searched for.
    pub fn bare(runs: Piece<'a>) -> Option<Rle<'a>> {
        let is_bare =
            runs.strip_suffix('!')?.bytes().all(|it| matches!(it, b'0'..=b'9' | b'b' | b'o' | b'$'));
        is_bare.then(|| Rle { runs, has_end: true, ..Rle::default() })
    }

    /// The first pattern of a text, which may have a `header` line.
    pub(super) fn find(
        text: Piece<'a>,
        header: Option<Piece<'a>>,
        warnings: &mut Vec<Fault>,
    ) -> Result<Rle<'a>, Fault> {
        let fields = header.map(Fields::read).transpose()?;
        let size = fields.as_ref().and_then(|fields| fields.size);
        let below = fields.as_ref().map_or(text, |fields| text.from(fields.rest.start()));
        // Above the first run, a `!` with text after it starts a comment. Anywhere else it ends the pattern.
        let end = text.trim().range().end;
        let is_remark = |line: &Piece<'_>| match line.chars().next() {
            Some('#') => true,
            Some('!') => {
                (line.len() > 1 || header.is_none()) && (size != Some((0, 0)) || below.contains('$'))
            }
            _ if line.strip_prefix("rule").is_some() && rules::named_in(*line).is_some() => true,
            _ => header.is_none() && paste::is_prose(line.before('!')) && line.range().end < end,
        };
        let mut remarks = header.map_or(Vec::new(), |line| lines_above(text.to(line.start())));
        let (above, mut lines) = (remarks.len(), filled_lines(below).peekable());
        remarks.extend(std::iter::from_fn(|| lines.next_if(is_remark)));
        warnings.extend(ignored_cells(remarks.iter().copied()));
        let first_run = lines.peek().copied().unwrap_or(below.from(below.range().end));
        let rest = below.from(first_run.start());
        let end = end_of_runs(rest);
        let runs = rest.slice(0..end.unwrap_or(rest.len()));

        let among_runs = || filled_lines(runs).find_map(rules::tagged_in);
        let rule = fields.and_then(|fields| fields.rule);
        let rule = rule.or_else(|| remarks.iter().find_map(|&line| rules::named_in(line)));
        let rule = rule.or_else(|| runs.contains('#').then(among_runs)?);
        let (position, generation) = extension(&remarks, header.map_or(remarks.len(), |_| above), warnings)?;
        let (has_end, first_line) = (end.is_some(), header.unwrap_or(first_run));
        Ok(Rle { position, generation, size, rule, runs, has_end, first_line, remarks })
    }
}

/// The lines above a header. If a paste lost its line breaks, the header's own line starts with comments.
fn lines_above(text: Piece<'_>) -> Vec<Piece<'_>> {
    let start = text.range().end - last_line(&text).len();
    let (mut lines, mut joined): (Vec<_>, _) = (filled_lines(text.to(start)).collect(), text.from(start));
    while let Some((at, _)) =
        joined.match_indices(" #").find(|&(at, _)| joined[at + 2..].starts_with(char::is_alphabetic))
    {
        lines.push(joined.slice(0..at).trim());
        joined = joined.slice(at + 1..joined.len());
    }
    lines.push(joined.trim());
    lines
}

/// The offset just past the first `!` that is not in a comment.
fn end_of_runs(text: Piece<'_>) -> Option<usize> {
    let mut start = 0;
    loop {
        let at = start + text[start..].find('!')?;
        let line = filled_lines(text.slice(at - last_line(&text[..at]).len()..text.len())).next()?;
        if !is_between_runs(&paste::unquoted(line)) {
            return Some(at + 1);
        }
        start = line.range().end - text.start();
    }
}

/// What `#CXRLE Pos=-7,4 Gen=12` says. As in Golly, it must come before other comments,
/// and be among those `above` the header.
fn extension(
    remarks: &[Piece<'_>],
    above: usize,
    warnings: &mut Vec<Fault>,
) -> Result<(Option<(IBig, IBig)>, IBig), Fault> {
    let (mut position, mut generation, mut is_late) = (None, IBig::ZERO, false);
    for (index, &line) in remarks.iter().enumerate() {
        let Some(fields) = tagged(line, "#CXRLE") else {
            is_late |= is_comment(&line);
            continue;
        };
        if is_late || index >= above {
            let warning = skipped("this `#CXRLE` line is ignored, as it is in Golly");
            warnings
                .push(warning.mark(line.range(), "not at the top").help("to use it, make it the first line"));
            continue;
        }
        for field in fields.words() {
            if let Some(place) = value_of(field, "Pos") {
                position = Some(point(place)?);
            } else if let Some(count) = value_of(field, "Gen") {
                generation = integer(count)?;
            }
        }
    }
    Ok((position, generation))
}
