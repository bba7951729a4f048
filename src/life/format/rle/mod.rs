//! Run-length encoding, with Golly's extensions for states, position and generation.

mod header;
mod quick;
mod runs;

use dashu_int::IBig;

use self::header::Header;
pub(super) use self::runs::{Dialect, LETTERS, Runs};
use super::{Reader, bad_pattern, default_origin, is_comment};
use crate::Fault;
use crate::fault::counted;
use crate::life::Pattern;
use crate::life::text::{Piece, filled_lines};

/// Whether a text that is RLE or a picture is RLE.
pub(super) fn is_rle(text: Piece<'_>) -> bool {
    let telling = |byte: u8| byte.is_ascii_digit() || b"$b!".contains(&byte);
    content(text).any(|line| header::is_header(line) || line.bytes().any(telling))
}

/// Whether a text of any kind is RLE: it has a header, or is nothing but runs up to a `!`.
pub(super) fn is_plainly_rle(text: Piece<'_>) -> bool {
    if content(text).next().is_some_and(|line| header::is_header(line) && line.contains(['y', 'Y'])) {
        return true;
    }
    let is_run = |c: char| c.is_ascii_digit() || c.is_whitespace() || "bo$".contains(c);
    let mut characters = content(text).flat_map(|line| line.as_str().chars());
    characters.clone().any(|c| c == 'o') && characters.find(|&c| !is_run(c)) == Some('!')
}

/// Whether a text has several lines, and no header, `$` or `!`.
pub(super) fn lacks_row_ends(text: Piece<'_>) -> bool {
    let telling = |line: Piece<'_>| header::is_header(line) || line.contains(['$', '!']);
    content(text).nth(1).is_some() && !content(text).any(telling)
}

fn content(text: Piece<'_>) -> impl Iterator<Item = Piece<'_>> + Clone {
    filled_lines(text).filter(|line| !is_comment(line))
}

pub(super) fn read(reader: &Reader<'_>, text: Piece<'_>) -> Result<Pattern, Fault> {
    let header = Header::read(text)?;
    let promises_cells = header.size.is_some_and(|(width, height)| width > 0 && height > 0);
    if promises_cells && filled_lines(header.data).all(|line| line.starts_with('#')) {
        let end = header.data.start();
        return Err(bad_pattern("this RLE stops after its header").mark(end..end, "no cells follow"));
    }
    let rules = reader.rule(header.rule)?;
    check_complete(reader, &header, &rules)?;
    let rule = &rules.written;
    let given_size = header.size.map(|size| default_origin(rule.grid(), size));
    let origin = header.position.or(given_size);
    let pattern = match (origin, rule.grid().is_bounded()) {
        (None, true) => {
            let runs = plain(reader, header.data, &rules)?;
            let origin = default_origin(rule.grid(), runs.size());
            runs.builder().finish(rule.clone(), origin)?
        }
        (origin, _) => {
            let builder = match quick::read(header.data.as_bytes(), rule.states(), reader.budget)? {
                Some(builder) => builder,
                None => plain(reader, header.data, &rules)?.builder(),
            };
            builder.finish(rule.clone(), origin.unwrap_or((IBig::ZERO, IBig::ZERO)))?
        }
    };
    rules.apply(pattern.with_generation(header.generation), reader.budget)
}

/// A header's size need not be true, and a `!` may be left off, but both at once mean a lost ending.
fn check_complete(reader: &Reader<'_>, header: &Header<'_>, rules: &super::Rules) -> Result<(), Fault> {
    let Some((1.., height @ 1..)) = header.size.filter(|_| !header.data.contains('!')) else { return Ok(()) };
    let rows = plain(reader, header.data, rules)?.rows();
    if rows >= height {
        return Ok(());
    }
    let end = header.data.trim().range().end;
    Err(bad_pattern(format!("this RLE stops after {rows} of its {}", counted(height, "row")))
        .mark(end..end, "no `!` ends it")
        .help("it seems to be cut short; if it is whole, end it with `!`"))
}

/// Reads the runs by the slow road, which takes numbers of any size and says what is wrong.
fn plain<'a>(reader: &Reader<'a>, data: Piece<'_>, rules: &super::Rules) -> Result<Runs<'a>, Fault> {
    let mut runs = Runs::new(&rules.written, Dialect::Golly, reader.budget);
    // A `!` that has a line to itself is the end, and no comment.
    for line in filled_lines(data).filter(|line| !is_comment(line) || line.as_str() == "!") {
        if runs.read(line)?.is_break() {
            break;
        }
    }
    runs.finish()
}
