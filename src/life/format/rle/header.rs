//! What surrounds the runs in RLE: comments, `#CXRLE Pos=… Gen=…`, `x = …, y = …, rule = …` and a rule's definition.

use dashu_int::IBig;

use crate::Fault;
use crate::life::format::{bad_pattern, integer, is_comment, paste, point, rule_line, tagged};
use crate::life::text::{Piece, filled_lines};

pub(super) struct Header<'a> {
    pub position: Option<(IBig, IBig)>,
    pub generation: IBig,
    /// The width and height that the text claims. They need not be true.
    pub size: Option<(u64, u64)>,
    pub rule: Option<Piece<'a>>,
    /// The rest of the text, from the first run.
    pub data: Piece<'a>,
}

/// The `x = …` line. Anything may stand above it, except the end of a pattern that has none.
pub(super) fn find(text: Piece<'_>) -> Option<Piece<'_>> {
    let first_key = memchr::memchr(b'=', text.as_bytes())?;
    let is_run = |c: char| c.is_ascii_digit() || c.is_whitespace() || "bo.A$".contains(c);
    for (index, line) in filled_lines(text).filter(|line| !is_comment(line)).enumerate() {
        if line.range().end > text.start() + first_key {
            let line = paste::strip_opening(line);
            let has_height = || field(line).and_then(|(_, _, rest)| value_of(rest, "y")).is_some();
            if value_of(line, "x").is_some() && (index == 0 || has_height()) {
                return Some(line);
            }
        }
        if line.trim_start_matches(is_run).starts_with('!') {
            break;
        }
    }
    None
}

impl<'a> Header<'a> {
    pub fn read(text: Piece<'a>) -> Result<Header<'a>, Fault> {
        let mut header =
            Header { position: None, generation: IBig::ZERO, size: None, rule: None, data: text };
        if let Some(line) = find(text) {
            let mut is_pasted = false;
            for above in filled_lines(text.slice(0..line.start() - text.start())) {
                is_pasted |= !is_comment(&above);
                header.comment(if is_comment(&above) { above } else { paste::strip_opening(above) })?;
            }
            let data = text.from(header.fields(line)?.start());
            header.data = if is_pasted { paste::before_closing(data) } else { data };
        }
        // Above the first run, a `!` with text after it starts a comment. Anywhere else it ends the pattern.
        let mut lines = filled_lines(header.data).peekable();
        let is_empty = header.size.is_some_and(|(width, height)| width == 0 && height == 0)
            && !header.data.contains('$');
        while let Some(line) = lines.next_if(|line| {
            line.starts_with('#')
                || line.starts_with('!') && !is_empty && (line.len() > 1 || header.size.is_none())
        }) {
            header.comment(line)?;
        }
        if let Some(first_run) = lines.peek() {
            header.data = header.data.from(first_run.start());
        }
        if header.rule.is_none() && header.data.contains('#') {
            header.rule =
                lines.take_while(|line| line.starts_with('#') || !line.contains('!')).find_map(rule_line);
        }
        Ok(header)
    }

    /// Reads a line that may be `#CXRLE Pos=-7,4 Gen=12` or `#r 23/3`.
    fn comment(&mut self, line: Piece<'a>) -> Result<(), Fault> {
        self.rule = self.rule.or_else(|| rule_line(line));
        for field in tagged(line, "#CXRLE").into_iter().flat_map(Piece::words) {
            if let Some(position) = value_of(field, "Pos") {
                self.position = Some(point(position)?);
            } else if let Some(generation) = value_of(field, "Gen") {
                self.generation = integer(generation)?;
            }
        }
        Ok(())
    }

    /// Reads the `x = …` line. Gives what is left of it, since a paste can lose its line breaks.
    fn fields(&mut self, line: Piece<'a>) -> Result<Piece<'a>, Fault> {
        let (width, rest) = length(line, "x")?;
        let (height, mut rest) = length(rest, "y")?;
        self.size = width.zip(height);
        while let Some((key, value, after)) = field(rest) {
            if key.eq_ignore_ascii_case("rule") || key.eq_ignore_ascii_case("rules") {
                let (rule, after) = split_rule(rest.from(value.start()));
                (self.rule, rest) = (Some(rule), after);
            } else if value.contains('/') {
                return Err(bad_pattern(format!("an RLE header has no key called `{}`", key.as_str()))
                    .mark(key.range(), "should this be `rule`?"));
            } else {
                rest = after;
            }
        }
        Ok(rest)
    }

    /// The `@RULE` section after the pattern that defines the rule of this name.
    pub fn definition(&self, name: &str) -> Option<Piece<'a>> {
        let first = memchr::memmem::find(self.data.as_bytes(), b"@RULE")?;
        let lines = filled_lines(self.data.slice(first..self.data.len()));
        let mut headings = lines.filter_map(|line| Some((line, tagged(line, "@RULE")?.words().next()?)));
        let (heading, _) = headings.find(|(_, defined)| defined.eq_ignore_ascii_case(name))?;
        let end = headings.next().map_or(self.data.range().end, |(next, _)| next.start());
        Some(self.data.slice(heading.start() - self.data.start()..end - self.data.start()))
    }
}

/// What follows `name =`.
fn value_of<'a>(text: Piece<'a>, name: &str) -> Option<Piece<'a>> {
    Some(text.strip_prefix(name)?.trim().strip_prefix("=")?.trim())
}

/// The key and the value in `key = value,` and what follows.
fn field(text: Piece<'_>) -> Option<(Piece<'_>, Piece<'_>, Piece<'_>)> {
    let (key, rest) = text.split_before(|c| !c.is_ascii_alphabetic());
    let (value, rest) =
        value_of(rest, "").filter(|_| !key.is_empty())?.split_before(|c| c == ',' || c.is_whitespace());
    Some((key, value, after_comma(rest)))
}

fn after_comma(text: Piece<'_>) -> Piece<'_> {
    text.trim().strip_prefix(",").unwrap_or(text).trim()
}

/// A rule, which may hold commas and spaces, and the keys or runs that follow it.
fn split_rule(text: Piece<'_>) -> (Piece<'_>, Piece<'_>) {
    let has_runs = text.contains(['$', '!']);
    let ends_rule = |&(at, c): &(usize, char)| {
        has_runs && c.is_whitespace()
            || (c == ',' || c.is_whitespace()) && field(after_comma(text.slice(at..text.len()))).is_some()
    };
    let end = text.char_indices().find(ends_rule).map_or(text.len(), |(at, _)| at);
    (text.slice(0..text[..end].trim_end_matches([',', ';']).len()), after_comma(text.slice(end..text.len())))
}

/// The number in `name = 3,` and what follows. Some programs write a negative one, which is no size.
fn length<'a>(text: Piece<'a>, name: &str) -> Result<(Option<u64>, Piece<'a>), Fault> {
    let value = value_of(text, name);
    let negated = value.and_then(|value| value.strip_prefix("-"));
    let parts = negated.or(value).map(|value| value.split_before(|c| !c.is_ascii_digit()));
    let Some((digits, rest)) = parts.filter(|(digits, _)| !digits.is_empty()) else {
        return Err(bad_pattern(format!("expected `{name} =` and a number"))
            .mark(text.range(), "here")
            .help("an RLE header looks like `x = 3, y = 3, rule = B3/S23`"));
    };
    Ok((negated.is_none().then(|| digits.parse().unwrap_or(u64::MAX)), after_comma(rest)))
}
