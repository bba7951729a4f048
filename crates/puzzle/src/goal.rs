//! The usual goals of textbooks and benchmarks.

use super::{Board, Move};

/// An order of the tiles that counts as solved.
#[derive(Clone, Copy)]
pub enum GoalLayout {
    /// 1 2 3 …, with the blank last.
    Rows,
    /// Clockwise from the top left, with the blank last.
    Snail,
    /// 0 1 2 ….
    BlankFirst,
}

impl GoalLayout {
    /// Lays out the tiles of a solved board.
    pub fn arrange(self, solved: Board) -> Board {
        let (shape, cells) = (solved.shape(), solved.tiles().len());
        let tiles = match self {
            GoalLayout::Rows => return solved,
            GoalLayout::BlankFirst => (0..cells as u32).collect(),
            GoalLayout::Snail => {
                let (mut tiles, mut cell, mut turns) = (vec![0; cells], 0, 0);
                for tile in 1..cells as u32 {
                    tiles[cell] = tile;
                    cell = loop {
                        let step = [Move::Right, Move::Down, Move::Left, Move::Up][turns % 4];
                        match shape.neighbour(cell, step).filter(|&next| tiles[next] == 0) {
                            Some(next) => break next,
                            None => turns += 1,
                        }
                    };
                }
                tiles
            }
        };
        Board::from_permutation(shape.width, tiles)
    }
}
