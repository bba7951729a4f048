//! A board that remembers where each of its tiles was written.

use std::ops::Deref;
use std::sync::Arc;

use gardner_puzzle::{Board, notation};

use crate::source::{Location, Source, Span};

#[derive(Clone)]
pub(crate) struct BoardValue {
    board: Board,
    origin: Option<Arc<TileSpans>>,
}

/// The place of each tile, by its number. So it stays true however the tiles are moved.
struct TileSpans {
    source: Arc<Source>,
    tiles: Vec<Span>,
}

impl BoardValue {
    /// A board with the span of each of its cells, row by row.
    pub fn written(board: Board, source: &Arc<Source>, cells: impl IntoIterator<Item = Span>) -> BoardValue {
        let mut tiles = vec![Span::default(); board.tiles().len()];
        for (&tile, span) in board.tiles().iter().zip(cells) {
            tiles[tile as usize] = span;
        }
        BoardValue { board, origin: Some(Arc::new(TileSpans { source: Arc::clone(source), tiles })) }
    }

    /// The same tiles in other cells.
    pub fn rearranged(&self, board: Board) -> BoardValue {
        BoardValue { board, origin: self.origin.clone() }
    }

    /// Where some tiles were written (0 is the blank). A board that never was is written out for the purpose.
    pub fn places<const N: usize>(&self, tiles: [u32; N]) -> [Location; N] {
        let Some(origin) = &self.origin else { return self.written_out().places(tiles) };
        tiles.map(|tile| origin.source.at(origin.tiles[tile as usize]))
    }

    fn written_out(&self) -> BoardValue {
        let source = Source::new("<board>", notation::board_file(&self.board));
        let start = source.text().as_ptr().addr();
        let span =
            |word: &str| Span::from(word.as_ptr().addr() - start..word.as_ptr().addr() - start + word.len());
        // A board of one row is written under a size line.
        let cells = source.text().split_whitespace().filter(|word| !word.contains('x'));
        BoardValue::written(self.board.clone(), &source, cells.map(span))
    }
}

impl From<Board> for BoardValue {
    fn from(board: Board) -> BoardValue {
        BoardValue { board, origin: None }
    }
}

impl Deref for BoardValue {
    type Target = Board;

    fn deref(&self) -> &Board {
        &self.board
    }
}
