//! What surrounds the runs in RLE: comments, `#CXRLE Pos=… Gen=…`, `x = …, y = …, rule = …` and a rule's definition.

use dashu_int::IBig;
use gardner_base::Fault;

use super::fields::{self, Fields, value_of};
use crate::format::{integer, is_comment, paste, point, rule_line, tagged};
use crate::text::{Piece, filled_lines};

pub(super) struct Header<'a> {
    pub position: Option<(IBig, IBig)>,
    pub generation: IBig,
    /// The width and height that the text claims. They need not be true.
    pub size: Option<(u64, u64)>,
    pub rule: Option<Piece<'a>>,
    /// The rest of the text, from the first run.
    pub data: Piece<'a>,
}

impl<'a> Header<'a> {
    pub fn read(text: Piece<'a>) -> Result<Header<'a>, Fault> {
        let mut header =
            Header { position: None, generation: IBig::ZERO, size: None, rule: None, data: text };
        let line = fields::find(text);
        if let Some(line) = line {
            header.down_to(line)?;
        }
        // Above the first run, a `!` with text after it starts a comment. Anywhere else it ends the pattern.
        let is_empty = header.size == Some((0, 0)) && !header.data.contains('$');
        let end = text.trim().range().end;
        let is_remark = |text: &Piece<'_>| match text.chars().next() {
            Some('#') => true,
            Some('!') => !is_empty && (text.len() > 1 || line.is_none()),
            _ if line.is_some() => value_of(*text, "rule").is_some(),
            _ => paste::is_prose(text.before('!')) && text.range().end < end,
        };
        let mut lines = filled_lines(header.data).peekable();
        while let Some(remark) = lines.next_if(is_remark) {
            match line {
                // As in Golly, `#CXRLE` has no effect below the header.
                Some(_) => {
                    header.rule = header.rule.or_else(|| rule_line(remark).or(value_of(remark, "rule")))
                }
                None => header.comment(remark)?,
            }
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

    /// Reads the `x = …` line and the comments above it.
    fn down_to(&mut self, line: Piece<'a>) -> Result<(), Fault> {
        let mut is_pasted = false;
        for above in filled_lines(self.data.slice(0..line.start() - self.data.start())) {
            is_pasted |= !is_comment(&above);
            self.comment(if is_comment(&above) { above } else { paste::strip_opening(above) })?;
        }
        let Fields { size, rule, rest } = Fields::read(line)?;
        let data = self.data.from(rest.start());
        (self.size, self.rule) = (size, rule.or(self.rule));
        self.data = if is_pasted { paste::before_closing(data) } else { data };
        Ok(())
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
