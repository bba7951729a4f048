//! The eight ways to turn or reflect a board.

use super::Move;
use super::board::Shape;
use super::position::Position;

#[derive(Clone, Copy)]
pub(super) struct Symmetry {
    flips_x: bool,
    flips_y: bool,
    /// After the flips.
    transposes: bool,
}

impl Symmetry {
    pub const IDENTITY: Symmetry = Symmetry { flips_x: false, flips_y: false, transposes: false };
    pub const TRANSPOSE: Symmetry = Symmetry { transposes: true, ..Symmetry::IDENTITY };

    pub fn all() -> impl Iterator<Item = Symmetry> {
        (0..8).map(|bits| Symmetry {
            flips_x: bits & 1 != 0,
            flips_y: bits & 2 != 0,
            transposes: bits & 4 != 0,
        })
    }

    pub fn shape(self, shape: Shape) -> Shape {
        if self.transposes { Shape { width: shape.height, height: shape.width } } else { shape }
    }

    /// Where a cell of a board of this shape goes.
    pub fn cell(self, shape: Shape, cell: usize) -> usize {
        let (x, y) = (cell % shape.width, cell / shape.width);
        let x = if self.flips_x { shape.width - 1 - x } else { x };
        let y = if self.flips_y { shape.height - 1 - y } else { y };
        if self.transposes { x * shape.height + y } else { y * shape.width + x }
    }

    pub fn position(self, position: &Position) -> Position {
        let image = |cell| self.cell(position.shape, cell);
        let mut homes = vec![0; position.homes.len()];
        for (cell, &home) in position.homes.iter().enumerate() {
            homes[image(cell)] = image(home as usize) as u32;
        }
        Position { shape: self.shape(position.shape), homes, blank: image(position.blank) }
    }

    /// The move on the original board that a move on its image stands for.
    pub fn original(self, step: Move) -> Move {
        let step = if self.transposes {
            [Move::Right, Move::Up, Move::Down, Move::Left][step as usize]
        } else {
            step
        };
        let is_flipped = if step.is_vertical() { self.flips_y } else { self.flips_x };
        if is_flipped { step.opposite() } else { step }
    }
}
