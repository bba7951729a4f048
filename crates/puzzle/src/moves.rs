//! Moves and their letters.

/// A step of the blank. Moves are ordered as their letters are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// `D`: the tile below the blank goes up.
    Down,
    /// `L`: the tile left of the blank goes right.
    Left,
    /// `R`: the tile right of the blank goes left.
    Right,
    /// `U`: the tile above the blank goes down.
    Up,
}

impl Move {
    /// The four moves, in the alphabetical order of their letters.
    pub const ALL: [Move; 4] = [Move::Down, Move::Left, Move::Right, Move::Up];

    /// The capital letter that stands for the move.
    pub fn letter(self) -> char {
        ['D', 'L', 'R', 'U'][self as usize]
    }

    /// The move that undoes this one, which is also the way that the tile goes.
    #[must_use]
    pub fn opposite(self) -> Move {
        Move::ALL[3 - self as usize]
    }

    pub(crate) fn is_vertical(self) -> bool {
        matches!(self, Move::Down | Move::Up)
    }

    pub(super) fn word(self) -> &'static str {
        ["down", "left", "right", "up"][self as usize]
    }
}

/// Whose direction a letter gives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mover {
    /// The way that the blank goes.
    #[default]
    Blank,
    /// The way that the tile slides, which is the opposite.
    Tile,
}

impl Mover {
    /// Turns the blank's move into this mover's, or back.
    pub(crate) fn view(self, step: Move) -> Move {
        if self == Mover::Tile { step.opposite() } else { step }
    }

    /// The moves as letters.
    pub fn spell(self, moves: &[Move]) -> String {
        moves.iter().map(|&step| self.view(step).letter()).collect()
    }
}

/// How many straight runs the moves make.
pub fn runs(moves: &[Move]) -> usize {
    moves.chunk_by(|a, b| a == b).count()
}
