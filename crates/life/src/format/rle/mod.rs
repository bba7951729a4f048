//! Run-length encoding, with Golly's extensions for states, position and generation.

mod fields;
mod header;
mod quick;
mod runs;

use dashu_int::IBig;
use gardner_base::Fault;
use gardner_base::wording::counted;

use self::header::Header;
pub(super) use self::runs::{Dialect, LETTERS, Runs, golly_state};
use super::{Reader, Rules, bad_pattern, default_origin, is_comment, paste};
use crate::rule::Notation;
use crate::text::{Piece, filled_lines};
use crate::{Pattern, Rule};

/// Whether a text that is RLE or a picture is RLE.
pub(super) fn is_rle(text: Piece<'_>) -> bool {
    let telling = |byte: u8| byte.is_ascii_digit() || b"$b!".contains(&byte);
    content(text).any(|line| line.bytes().any(telling)) || fields::find(text).is_some()
}

/// Whether a text of any kind is RLE: it has a header, or is nothing but runs up to a `!`.
pub(super) fn is_plainly_rle(text: Piece<'_>) -> bool {
    if fields::find(text).is_some_and(|line| line.contains(['y', 'Y'])) {
        return true;
    }
    let is_run = |c: char| c.is_ascii_digit() || c.is_whitespace() || "bo$".contains(c);
    let mut characters = content(text).flat_map(|line| line.as_str().chars());
    characters.clone().any(|c| c == 'o') && characters.find(|&c| !is_run(c)) == Some('!')
}

/// Whether a text has a header, a `$` or a `!`. A line such as `Look!` above a picture does not count.
pub(super) fn has_structure(text: Piece<'_>) -> bool {
    let is_last = |line: Piece<'_>| content(text.from(line.range().end)).next().is_none();
    let is_runs = |line: Piece<'_>| {
        line.before('!').bytes().all(|byte| !byte.is_ascii_lowercase() || b"bo".contains(&byte))
    };
    content(text).any(|line| line.contains('$') || line.contains('!') && (is_runs(line) || is_last(line)))
        || fields::find(text).is_some()
}

fn content(text: Piece<'_>) -> impl Iterator<Item = Piece<'_>> + Clone {
    filled_lines(text).filter(|line| !is_comment(line))
}

/// Reads the commonest kind of string, nothing but runs up to a `!`, without trying the other formats.
pub(super) fn read_bare(reader: &Reader<'_>, text: &str) -> Result<Option<Pattern>, Fault> {
    let is_bare = text
        .strip_suffix('!')
        .is_some_and(|runs| runs.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'b' | b'o' | b'$')));
    if !is_bare || reader.under.is_some_and(|rule| rule.grid().is_bounded()) {
        return Ok(None);
    }
    let rule = reader.under.cloned().unwrap_or_default();
    quick::read(text.as_bytes(), 2, reader.budget)?
        .map(|builder| builder.finish(rule, Default::default()))
        .transpose()
}

pub(super) fn read(reader: &Reader<'_>, text: Piece<'_>) -> Result<Pattern, Fault> {
    let header = Header::read(text)?;
    let promises_cells = header.size.is_some_and(|(width, height)| width > 0 && height > 0);
    if promises_cells && filled_lines(header.data).all(|line| line.starts_with('#')) {
        let end = header.data.start();
        return Err(bad_pattern("this RLE stops after its header").mark(end..end, "no cells follow"));
    }
    let rules = rules(reader, &header)?;
    check_complete(reader, &header, &rules)?;
    let rule = &rules.written;
    let given_size = header.size.map(|size| default_origin(rule.grid(), size));
    let origin = header.position.clone().or(given_size);
    let pattern = match (origin, rule.grid().is_bounded()) {
        (None, true) => {
            let runs = plain(reader, &header, &rules)?;
            let origin = default_origin(rule.grid(), runs.size());
            runs.builder().finish(rule.clone(), origin)?
        }
        (origin, _) => {
            let builder = match quick::read(header.data.as_bytes(), rule.states(), reader.budget)? {
                Some(builder) => builder,
                None => plain(reader, &header, &rules)?.builder(),
            };
            builder.finish(rule.clone(), origin.unwrap_or((IBig::ZERO, IBig::ZERO)))?
        }
    };
    rules.apply(pattern.with_generation(header.generation), reader.budget)
}

/// The rule that the header names. A definition after the pattern wins over any other rule of that name.
fn rules(reader: &Reader<'_>, header: &Header<'_>) -> Result<Rules, Fault> {
    let named = header.rule.filter(|_| reader.under.is_none());
    let Some((name, definition)) = named.and_then(|name| Some((name, header.definition(&name.before(':'))?)))
    else {
        return reader.rule(header.rule);
    };
    let grid = Notation::read(&name).map_err(|fault| fault.offset(name.start()))?.grid();
    let rule = Rule::from_definition(&definition, grid, reader.budget);
    Ok(Rules { written: rule.map_err(|fault| fault.offset(definition.start()))?, wanted: None })
}

/// A header's size need not be true, and a `!` may be left off, but both at once mean a lost ending.
fn check_complete(reader: &Reader<'_>, header: &Header<'_>, rules: &Rules) -> Result<(), Fault> {
    let Some((1.., height @ 1..)) = header.size.filter(|_| !header.data.contains('!')) else { return Ok(()) };
    let rows = plain(reader, header, rules)?.rows();
    if rows >= height {
        return Ok(());
    }
    let end = header.data.trim().range().end;
    Err(bad_pattern(format!("this RLE stops after {rows} of its {}", counted(height, "row")))
        .mark(end..end, "no `!` ends it")
        .help("it seems to be cut short; if it is whole, end it with `!`"))
}

/// Reads the runs with the plain reader, which takes numbers of any size and says what is wrong.
fn plain<'a>(reader: &Reader<'a>, header: &Header<'_>, rules: &Rules) -> Result<Runs<'a>, Fault> {
    let mut runs = Runs::new(&rules.written, Dialect::Golly, reader.budget);
    for line in filled_lines(header.data).map(paste::unquoted).filter(|&line| !is_between_runs(line)) {
        if runs.read(line)?.is_break() {
            return runs.end(header.size.map(|(_, height)| height));
        }
    }
    runs.finish()
}

/// Whether a line is a comment or a LifeViewer script.
fn is_between_runs(line: Piece<'_>) -> bool {
    line.starts_with('#') || line.starts_with("[[") && line.ends_with("]]")
}
