//! The parser that pest generates from `grammar/board.pest`.

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/board.pest"]
pub(super) struct Grammar;
