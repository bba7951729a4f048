//! The built-in functions, a file a topic: the only place where values meet the engines.

#[macro_use]
mod declare;

mod any;
mod arguments;
mod bits;
mod combinatorics;
mod csv;
mod display;
mod explain;
pub(crate) mod files;
pub(crate) mod help;
mod input;
mod integers;
mod judging;
mod life;
mod maps;
mod mutators;
mod numbers;
mod ordering;
mod parallel;
mod puzzle;
mod questions;
mod random;
mod regex;
mod reshaping;
mod sequences;
mod shortcuts;
mod shrink;
#[cfg(test)]
mod tests;
mod text;
pub(crate) mod timeline;
mod trigonometry;

use std::sync::LazyLock;

use crate::eval::{Builtin, Library, Prepared, Restore, World};
use crate::source::{Location, Result};
use crate::syntax::ast::{Literal, LiteralKind};

/// The built-ins under the headings that `help` and the reference give them.
const TOPICS: &[(&str, &[&[Builtin]])] = &[
    ("Any value", &[any::BUILTINS, explain::BUILTINS, help::BUILTINS]),
    ("Numbers", &[numbers::BUILTINS, trigonometry::BUILTINS, integers::BUILTINS, bits::BUILTINS]),
    (
        "Sequences",
        &[
            sequences::BUILTINS,
            parallel::BUILTINS,
            ordering::BUILTINS,
            reshaping::BUILTINS,
            combinatorics::BUILTINS,
        ],
    ),
    ("Changing in place", &[mutators::BUILTINS]),
    ("Maps and sets", &[maps::BUILTINS]),
    ("Text", &[text::BUILTINS, regex::BUILTINS, csv::BUILTINS]),
    ("Random values", &[random::BUILTINS]),
    ("Files", &[input::BUILTINS, files::BUILTINS]),
    ("Judging", &[judging::BUILTINS, shrink::BUILTINS]),
    ("Puzzles", puzzle::TABLES),
    ("Timelines", timeline::TABLES),
    ("Pictures", display::TABLES),
    ("Life", life::TABLES),
    ("Questions about Life", questions::TABLES),
];

pub(crate) static LIBRARY: LazyLock<Library> = LazyLock::new(|| Library {
    builtins: TOPICS.iter().flat_map(|(_, tables)| tables.iter().copied().flatten()).collect(),
    literal,
    constants: trigonometry::CONSTANTS,
    checkpoint,
});

fn checkpoint(world: &mut World) -> Restore {
    let parts = [random::checkpoint(world), input::checkpoint(world)];
    Box::new(|world| parts.into_iter().for_each(|restore| restore(world)))
}

fn literal(literal: &Literal, body: &Location, world: &mut World) -> Result<Prepared> {
    match &literal.kind {
        LiteralKind::Board(read) => read.clone().map(|(board, cells)| puzzle::literal(board, cells, body)),
        LiteralKind::Timeline(items) => timeline::literal(items.clone()?, body, world),
        LiteralKind::Rule(notation) => life::rule_literal(&notation.clone()?, body, world),
        LiteralKind::Pattern(parsed) => {
            life::pattern_literal(parsed.clone()?, literal.parts.first(), body, world)
        }
    }
}
