//! What comes before the runs in RLE: comments, `#CXRLE Pos=… Gen=…` and `x = …, y = …, rule = …`.

use dashu_int::IBig;

use crate::Fault;
use crate::life::format::{bad_pattern, integer, is_comment, point, tagged};
use crate::life::text::{Piece, filled_lines};

pub(super) struct Header<'a> {
    pub position: Option<(IBig, IBig)>,
    pub generation: IBig,
    /// The width and height that the text claims. They need not be true.
    pub size: Option<(u64, u64)>,
    pub rule: Option<Piece<'a>>,
    /// The rest of the text.
    pub data: Piece<'a>,
}

pub(super) fn is_header(line: Piece<'_>) -> bool {
    value_of(line, "x").is_some()
}

impl<'a> Header<'a> {
    pub fn read(text: Piece<'a>) -> Result<Header<'a>, Fault> {
        let mut header =
            Header { position: None, generation: IBig::ZERO, size: None, rule: None, data: text };
        for line in filled_lines(text) {
            if let Some(fields) = tagged(line, "#CXRLE") {
                header.extend(fields)?;
            } else if let Some(rule) = tagged(line, "#r") {
                header.rule = Some(rule);
            } else if !is_comment(&line) {
                let rest = if is_header(line) { header.sizes(line)? } else { line };
                header.data = text.from(rest.start());
                break;
            }
        }
        Ok(header)
    }

    /// `Pos=-7,4 Gen=12`
    fn extend(&mut self, fields: Piece<'a>) -> Result<(), Fault> {
        for field in fields.words() {
            if let Some(position) = value_of(field, "Pos") {
                self.position = Some(point(position)?);
            } else if let Some(generation) = value_of(field, "Gen") {
                self.generation = integer(generation)?;
            }
        }
        Ok(())
    }

    /// Reads the `x = …` line. Gives what is left of it, since a paste can lose its line breaks.
    fn sizes(&mut self, line: Piece<'a>) -> Result<Piece<'a>, Fault> {
        let (width, rest) = length(line, "x")?;
        let (height, rest) = length(rest, "y")?;
        self.size = Some((width, height));
        let Some(rest) = value_of(rest, "rule") else { return Ok(rest) };
        let has_runs = rest.contains(['$', '!']);
        let (rule, runs) = rest.split_before(|c| has_runs && c.is_whitespace());
        self.rule = Some(rule.slice(0..rule.trim_end_matches([',', ';']).len()));
        Ok(runs)
    }
}

/// What follows `name =`.
fn value_of<'a>(text: Piece<'a>, name: &str) -> Option<Piece<'a>> {
    Some(text.strip_prefix(name)?.trim().strip_prefix("=")?.trim())
}

/// The number in `name = 3,` and what follows.
fn length<'a>(text: Piece<'a>, name: &str) -> Result<(u64, Piece<'a>), Fault> {
    let parts = value_of(text, name).map(|value| value.split_before(|c| !c.is_ascii_digit()));
    let Some((digits, rest)) = parts.filter(|(digits, _)| !digits.is_empty()) else {
        return Err(bad_pattern(format!("expected `{name} =` and a number"))
            .mark(text.range(), "here")
            .help("an RLE header looks like `x = 3, y = 3, rule = B3/S23`"));
    };
    let rest = rest.trim();
    Ok((digits.parse().unwrap_or(u64::MAX), rest.strip_prefix(",").unwrap_or(rest).trim()))
}
