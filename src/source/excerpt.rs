//! Cuts the few lines that a diagnostic shows out of its sources.
//!
//! miette takes one source, prints its lines whole and raw, and panics on a very long one. So it is
//! given an excerpt: short, printable passages from any number of texts, under their true line numbers.

use std::ops::Range;
use std::sync::Arc;

use miette::{LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};

use super::printable::{abridged, visible};
use super::{Label, Source};

/// A line of up to this many bytes is shown whole.
const WHOLE_LINE: usize = 160;

/// The bytes of a longer line that are kept on each side of a label's start and end.
const MARGIN: usize = 30;

/// Labelled lines this close together share a passage.
const NEAR_LINES: usize = 3;

#[derive(Clone, Default)]
pub(super) struct Excerpt {
    text: String,
    passages: Vec<Passage>,
    marks: Vec<Mark>,
}

/// Consecutive lines of one source.
#[derive(Clone)]
struct Passage {
    name: String,
    lines: Range<usize>,
    bytes: Range<usize>,
}

/// A label as it lies in the excerpt, with its true line and column.
#[derive(Clone)]
struct Mark {
    label: LabeledSpan,
    position: (usize, usize),
}

/// A label with its rank in the diagnostic and the line where it starts.
type Ranked<'a> = (usize, usize, &'a Label);

impl Excerpt {
    pub fn new(labels: &[Label]) -> Excerpt {
        let mut sources: Vec<(&Arc<Source>, Vec<Ranked<'_>>)> = Vec::new();
        for (rank, label) in labels.iter().enumerate() {
            let source = &label.place.source;
            let ranked = (rank, source.line_of(label.place.span.start as usize), label);
            match sources.iter_mut().find(|(known, _)| Arc::ptr_eq(known, source)) {
                Some((_, labels)) => labels.push(ranked),
                None => sources.push((source, vec![ranked])),
            }
        }
        let mut excerpt = Excerpt::default();
        for (source, mut labels) in sources {
            labels.sort_by_key(|&(_, line, _)| line);
            for near in labels.chunk_by(|a, b| b.1 - a.1 <= NEAR_LINES) {
                excerpt.add_passage(source, near);
            }
        }
        excerpt
    }

    pub fn labels(&self) -> impl Iterator<Item = LabeledSpan> {
        self.marks.iter().map(|mark| mark.label.clone())
    }

    fn add_passage(&mut self, source: &Source, labels: &[Ranked<'_>]) {
        let (first, last) = (labels[0].1, labels[labels.len() - 1].1);
        let has_text = |line: usize| source.line(line).is_some_and(|bytes| !bytes.is_empty());
        let above = first.checked_sub(1).filter(|&line| has_text(line)).unwrap_or(first);
        let lines = above..last + 1 + usize::from(has_text(last + 1));
        let start = self.text.len();
        for line in lines.clone() {
            let here: Vec<Ranked<'_>> = labels.iter().filter(|label| label.1 == line).copied().collect();
            self.add_line(source.text(), source.line(line).unwrap_or_default(), &here);
        }
        let name = source.name().chars().map(visible).collect();
        self.passages.push(Passage { name, lines, bytes: start..self.text.len() });
    }

    /// Copies what matters of a line. A label that runs over several lines marks its first.
    fn add_line(&mut self, text: &str, line: Range<usize>, labels: &[Ranked<'_>]) {
        let spans = labels.iter().map(|(.., label)| label.place.span.range());
        let spans: Vec<Range<usize>> = spans.map(|span| span.start..span.end.min(line.end)).collect();
        let points: Vec<usize> =
            spans.iter().map(|span| apart(span, &spans)).flat_map(|span| [span.start, span.end]).collect();
        let mut moved = vec![0; points.len()];
        let mut copied_to = line.start;
        for window in windows(text, &line, &points) {
            if window.start > copied_to {
                self.text.push('…');
            }
            let characters = text[window.clone()].char_indices().map(|(at, c)| (window.start + at, Some(c)));
            for (offset, character) in characters.chain([(window.end, None)]) {
                for (_, moved) in points.iter().zip(&mut moved).filter(|(point, _)| **point == offset) {
                    *moved = self.text.len();
                }
                self.text.extend(character.map(visible));
            }
            copied_to = window.end;
        }
        if copied_to < line.end {
            self.text.push('…');
        }
        // A label at the very end of a line needs a character to stand under.
        self.text.push_str(if moved.iter().step_by(2).any(|&start| start == self.text.len()) {
            " \n"
        } else {
            "\n"
        });
        for (&(rank, _, label), &[start, end]) in labels.iter().zip(moved.as_chunks().0) {
            let message = Some(abridged(&label.message)).filter(|message| !message.is_empty());
            let span = start..end.max(self.text.ceil_char_boundary(start + 1));
            let mark =
                if rank == 0 { LabeledSpan::new_primary_with_span } else { LabeledSpan::new_with_span };
            self.marks.push(Mark { label: mark(message, span), position: label.place.position() });
        }
    }
}

/// A span cut back so as not to cover the others inside it, whose underlines would be lost in its own.
fn apart(span: &Range<usize>, all: &[Range<usize>]) -> Range<usize> {
    let inside =
        || all.iter().filter(|other| *other != span && span.start <= other.start && other.end <= span.end);
    let start =
        inside().filter(|other| other.start == span.start).map(|other| other.end).max().unwrap_or(span.start);
    start..inside().map(|other| other.start).filter(|&next| next > start).min().unwrap_or(span.end)
}

/// The parts of a line to show, in order: all of a short one, or else what is near the points.
fn windows(text: &str, line: &Range<usize>, points: &[usize]) -> Vec<Range<usize>> {
    if line.len() <= WHOLE_LINE {
        return vec![line.clone()];
    }
    let mut points = if points.is_empty() { vec![line.start + MARGIN] } else { points.to_vec() };
    points.sort_unstable();
    let around = |near: &[usize]| {
        let start = text.floor_char_boundary(near[0].saturating_sub(MARGIN));
        start.max(line.start)..text.ceil_char_boundary(near[near.len() - 1] + MARGIN).min(line.end)
    };
    points.chunk_by(|a, b| b - a <= 2 * MARGIN + 8).map(around).collect()
}

impl SourceCode for Excerpt {
    /// Gives the whole passage around a span. Asked for no context, as for a heading, it gives the
    /// true position of the label there.
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        lines_before: usize,
        _lines_after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let holds = |passage: &&Passage| {
            passage.bytes.contains(&span.offset()) && span.offset() + span.len() <= passage.bytes.end
        };
        let Passage { name, lines, bytes } =
            self.passages.iter().find(holds).ok_or(MietteError::OutOfBounds)?;
        let mark = self.marks.iter().find(|mark| lines_before == 0 && mark.label.offset() == span.offset());
        let (bytes, line, column) = match mark {
            Some(Mark { position: (line, column), .. }) => {
                (span.offset()..span.offset() + span.len(), line - 1, column - 1)
            }
            None => (bytes.clone(), lines.start, 0),
        };
        let data = &self.text.as_bytes()[bytes.clone()];
        Ok(Box::new(MietteSpanContents::new_named(
            name.clone(),
            data,
            bytes.into(),
            line,
            column,
            lines.len(),
        )))
    }
}
