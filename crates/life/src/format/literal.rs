//! The syntax tree of a `pattern { … }` literal, read by `grammar/pattern.pest`.

use std::ops::Range;

use gardner_base::Fault;
use pest::Parser;

use self::grammar::{Grammar, Rule as Part};
use super::rle::golly_state;
use super::{Reader, default_origin};
use crate::text::Piece;
use crate::{Builder, Pattern};

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "../grammar/pattern.pest"]
    pub struct Grammar;
}

type Node<'a> = pest::iterators::Pair<'a, Part>;

/// A longer body goes to the file readers, since the parser needs about 100 bytes for each run.
const MAX_TEXT: usize = 1 << 16;

/// The cells of a literal, and what its header says. The rule is compiled later, when rule files are in reach.
#[derive(Clone, Debug, Default)]
pub struct Drawing {
    /// The runs that are not in state 0.
    runs: Vec<Run>,
    size: (u64, u64),
    position: Option<(i64, i64)>,
    generation: i64,
    /// Where the header's rule is in the body.
    rule: Option<Range<usize>>,
}

#[derive(Clone, Copy, Debug)]
struct Run {
    x: u64,
    y: u64,
    length: u64,
    state: u16,
}

impl Drawing {
    /// Parses a literal's body. Gives `None` for a body that only the file readers can read or explain.
    pub fn read(body: &str) -> Option<Drawing> {
        let body = Some(body).filter(|body| body.len() <= MAX_TEXT)?;
        let node = Grammar::parse(Part::pattern, body).ok()?.next()?;
        Some(if node.as_rule() == Part::rle { Drawing::rle(node) } else { Drawing::picture(node, body) })
    }

    fn rle(node: Node<'_>) -> Drawing {
        let mut drawing = Drawing::default();
        let (mut x, mut y, mut count, mut stated_size) = (0, 0, 1, None);
        for part in node.into_inner() {
            let number = |index: usize| -> i64 {
                let digits = part.clone().into_inner().nth(index).expect("the grammar puts a number here");
                digits.as_str().parse().expect("the grammar limits the digits")
            };
            match part.as_rule() {
                Part::position => drawing.position = Some((number(0), number(1))),
                Part::generation => drawing.generation = number(0),
                Part::header => {
                    stated_size = Some((number(0) as u64, number(1) as u64));
                    drawing.rule =
                        part.into_inner().nth(2).map(|rule| rule.as_span().start()..rule.as_span().end());
                }
                Part::count => count = part.as_str().parse().expect("the grammar limits the digits"),
                Part::row_end => (x, y, count) = (0, y + count, 1),
                _ => {
                    drawing.add(Run { x, y, length: count, state: golly_state(part.as_str()) });
                    (x, count) = (x + count, 1);
                }
            }
        }
        Drawing { size: stated_size.unwrap_or(drawing.size), ..drawing }
    }

    fn picture(node: Node<'_>, body: &str) -> Drawing {
        // A row on the line of the opening brace has no indentation.
        let indentation = |row: &Node<'_>| {
            let before = &body[..row.as_span().start()];
            before.rfind(['\n', '\r']).map(|line_end| (before.len() - line_end - 1) as u64)
        };
        let lines = node.into_inner().skip_while(|line| line.as_rule() == Part::blank);
        let rows: Vec<(u64, Node<'_>)> =
            (0..).zip(lines).filter(|(_, line)| line.as_rule() != Part::blank).collect();
        let common = rows.iter().filter_map(|(_, row)| indentation(row)).min().unwrap_or(0);
        let mut drawing = Drawing::default();
        for (y, row) in rows {
            let left = indentation(&row).map_or(0, |spaces| spaces - common);
            for (x, cell) in (left..).zip(row.as_str().chars()) {
                drawing.add(Run { x, y, length: 1, state: (cell != '.').into() });
            }
        }
        drawing
    }

    fn add(&mut self, run: Run) {
        self.size = (self.size.0.max(run.x + run.length), run.y + 1);
        if run.state != 0 {
            self.runs.push(run);
        }
    }

    /// The pattern, or `None` if it has a state that its rule lacks.
    pub(super) fn draw(&self, reader: &Reader<'_>, body: Piece<'_>) -> Result<Option<Pattern>, Fault> {
        let rules = reader.rule(self.rule.clone().map(|span| body.slice(span)))?;
        let mut builder = Builder::new(reader.budget);
        for &Run { x, y, length, state } in &self.runs {
            if state >= rules.written.states() {
                return Ok(None);
            }
            builder.run(x as i64, y as i64, length, state as u8)?;
        }
        let origin = match self.position {
            Some((x, y)) => (x.into(), y.into()),
            None => default_origin(rules.written.grid(), self.size),
        };
        let pattern = builder.finish(rules.written.clone(), origin)?.with_generation(self.generation.into());
        rules.apply(pattern, reader.budget).map(Some)
    }
}
