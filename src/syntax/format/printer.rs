//! Collects words, line breaks and comments into indented lines.

use unicode_width::UnicodeWidthStr;

use super::{is_space, split_comment};

const INDENT: &str = "  ";

/// The spaces between code and its comment, at the least.
const COMMENT_GAP: usize = 2;

/// A line wider than this does not push its neighbours' comments out with its own.
const WIDEST_ALIGNED: usize = 80;

#[derive(Default)]
pub(super) struct Printer<'a> {
    /// The script, of which every comment is a slice.
    source: &'a str,
    lines: Vec<Line<'a>>,
    /// The line ends since anything was written.
    breaks: usize,
    /// Whether the next word touches the last.
    glued: bool,
    /// Whether the last thing written was an opening bracket.
    opened: bool,
    /// The indentation that whatever opens here hangs from: the line's own, or that of a bracket it closed.
    level: usize,
}

struct Line<'a> {
    blank_above: bool,
    indent: usize,
    /// This spans lines where a string or a pattern does.
    code: String,
    comment: Option<&'a str>,
}

impl<'a> Printer<'a> {
    pub fn new(source: &'a str) -> Printer<'a> {
        Printer { source, ..Printer::default() }
    }

    pub fn level(&self) -> usize {
        self.level
    }

    pub fn line_count(&self) -> usize {
        self.lines.len()
    }

    /// Whether the next word starts a line.
    pub fn is_at_margin(&self) -> bool {
        self.breaks > 0 || self.lines.is_empty()
    }

    /// The level of the next word, given its indentation should it start a line.
    pub fn landing(&self, indent: usize) -> usize {
        if self.is_at_margin() { indent } else { self.level }
    }

    /// Takes the line ends and comments of a text without strings, and leaves each line's code to the caller.
    pub fn lines(&mut self, text: &'a str, write_code: impl Fn(&mut Self, &str)) {
        for (index, (code, comment)) in text.split('\n').map(split_comment).enumerate() {
            self.breaks += usize::from(index > 0);
            write_code(self, code);
            comment.into_iter().for_each(|comment| self.comment(comment));
        }
    }

    /// Makes the next word start a line.
    pub fn break_line(&mut self) {
        self.breaks = self.breaks.max(1);
    }

    /// Leaves out the space before the next word.
    pub fn glue(&mut self) {
        self.glued = true;
    }

    /// Writes a word, which is indented by so many levels if it starts a line.
    pub fn word(&mut self, word: &str, indent: usize) {
        let spaced = !self.glued && !self.is_at_margin();
        if self.is_at_margin() {
            self.indent_comments(indent);
            self.start_line(indent);
            self.level = indent;
        }
        self.line().code.extend([if spaced { " " } else { "" }, word]);
        (self.glued, self.opened) = (false, false);
    }

    pub fn open(&mut self, bracket: &str, indent: usize) {
        self.word(bracket, indent);
        self.opened = true;
    }

    /// Closes a bracket that opened at this level. Comments above it belong inside.
    pub fn close(&mut self, bracket: &str, level: usize) {
        self.glued |= self.opened;
        if self.is_at_margin() {
            self.indent_comments(level + 1);
            self.start_line(level);
            self.line().blank_above = false;
            self.glue();
        }
        self.word(bracket, level);
        self.level = level;
    }

    fn comment(&mut self, comment: &'a str) {
        if self.is_at_margin() {
            self.start_line(0);
            self.opened = false;
        }
        self.line().comment = Some(comment.trim_end_matches(is_space));
    }

    fn start_line(&mut self, indent: usize) {
        let blank_above = self.breaks > 1 && !self.opened && !self.lines.is_empty();
        self.lines.push(Line { blank_above, indent, code: String::new(), comment: None });
        self.breaks = 0;
    }

    /// Comments on lines of their own are indented like the code below them.
    fn indent_comments(&mut self, indent: usize) {
        for line in self.lines.iter_mut().rev().take_while(|line| line.code.is_empty()) {
            line.indent = indent;
        }
    }

    fn line(&mut self) -> &mut Line<'a> {
        self.lines.last_mut().expect("a line is started before it is written on")
    }

    /// The text. What lies between `# fmt: off` and `# fmt: on` is copied from the source.
    pub fn finish(self) -> String {
        let (mut text, mut lines) = (String::new(), &self.lines[..]);
        while let Some(off) = lines.iter().position(|line| line.switches("off")) {
            write_aligned(&lines[..=off], &mut text);
            let on = lines[off..].iter().position(|line| line.switches("on")).map(|distance| off + distance);
            let start = self.end_of_comment(&lines[off]);
            let end = on.map_or(self.source.len(), |on| self.end_of_comment(&lines[on]));
            if let Some((_, verbatim)) = self.source[start..end].trim_end_matches(is_space).split_once('\n') {
                text.extend([verbatim, "\n"]);
            }
            lines = on.map_or(&[], |on| &lines[on + 1..]);
        }
        write_aligned(lines, &mut text);
        text
    }

    fn end_of_comment(&self, line: &Line<'_>) -> usize {
        line.comment
            .map_or(0, |comment| comment.as_ptr().addr() + comment.len() - self.source.as_ptr().addr())
    }
}

/// Writes lines, with the comments that end neighbouring ones in one column.
fn write_aligned(lines: &[Line<'_>], text: &mut String) {
    let align = |above: &Line, below: &Line| {
        above.can_align() && below.can_align() && !below.blank_above && !below.code.contains('\n')
    };
    for run in lines.chunk_by(align) {
        let column = run.iter().map(Line::width).max().unwrap_or(0) + COMMENT_GAP;
        for line in run {
            text.extend(line.blank_above.then_some("\n"));
            text.extend(std::iter::repeat_n(INDENT, line.indent).chain([line.code.as_str()]));
            if line.comment.is_some() && !line.code.is_empty() {
                text.extend(std::iter::repeat_n(' ', column - line.width()));
            }
            text.extend(line.comment.into_iter().chain(["\n"]));
        }
    }
}

impl Line<'_> {
    /// Whether the line ends in `# fmt: off` or `# fmt: on`.
    fn switches(&self, state: &str) -> bool {
        let setting = self.comment.and_then(|comment| comment[1..].trim_start().strip_prefix("fmt:"));
        setting.is_some_and(|setting| setting.trim_start() == state)
    }

    /// The column where the code ends.
    fn width(&self) -> usize {
        match self.code.rsplit_once('\n') {
            Some((_, last)) => last.width(),
            None => self.indent * INDENT.len() + self.code.width(),
        }
    }

    fn can_align(&self) -> bool {
        self.comment.is_some() && !self.code.is_empty() && self.width() <= WIDEST_ALIGNED
    }
}
