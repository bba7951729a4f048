//! Moves, their letters, and the playing of a written sequence of them.

use std::ops::Range;

use super::Board;
use crate::Fault;
use crate::code::Code;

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
    pub(crate) const ALL: [Move; 4] = [Move::Down, Move::Left, Move::Right, Move::Up];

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

    fn word(self) -> &'static str {
        ["down", "left", "right", "up"][self as usize]
    }
}

/// Whose direction a letter gives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Mover {
    #[default]
    Blank,
    Tile,
}

impl Mover {
    /// Turns the blank's move into this mover's, or back.
    pub(crate) fn view(self, step: Move) -> Move {
        if self == Mover::Tile { step.opposite() } else { step }
    }

    pub(crate) fn spell(self, moves: &[Move]) -> String {
        moves.iter().map(|&step| self.view(step).letter()).collect()
    }
}

/// How many straight runs the moves make.
pub(crate) fn runs(moves: &[Move]) -> usize {
    moves.chunk_by(|a, b| a == b).count()
}

/// Plays moves written like `RRD`, `r r d` or `R2D`, and tells `made` each step of the blank.
/// A fault points into `text`.
pub(crate) fn play(
    board: &mut Board,
    text: &str,
    by: Mover,
    mut made: impl FnMut(Move),
) -> Result<(), Fault> {
    let mut played = 0;
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
        let Some(letter) = rest.chars().next() else { return Ok(()) };
        let start = text.len() - rest.len();
        let Some(written) = Move::ALL.into_iter().find(|step| step.letter() == letter.to_ascii_uppercase())
        else {
            return Err(not_a_move(letter, start));
        };
        rest = rest[1..].trim_start_matches(|c: char| c.is_ascii_digit());
        let place = start..text.len() - rest.len();
        let digits = &text[start + 1..place.end];
        let count = if digits.is_empty() { 1 } else { digits.parse().unwrap_or(usize::MAX) };
        for _ in 0..count {
            played += 1;
            if !board.slide(by.view(written)) {
                return Err(off_the_edge(written, by, played, place));
            }
            made(by.view(written));
        }
    }
}

/// Slides a tile that is next to the blank, and returns the blank's move.
pub(crate) fn push(board: &mut Board, tile: i64) -> Result<Move, Fault> {
    let exits = || board.shape().exits(board.blank());
    if let Some((step, cell)) = exits().find(|&(_, cell)| i64::from(board.tiles()[cell]) == tile) {
        board.exchange(board.blank(), cell);
        return Ok(step);
    }
    let movable: Vec<String> = exits().map(|(_, cell)| board.tiles()[cell].to_string()).collect();
    let fault = illegal(format!("tile {tile} is not next to the blank"));
    Err(if movable.is_empty() {
        fault
    } else {
        fault.help(format!("these can slide: {}", movable.join(", ")))
    })
}

fn illegal(message: String) -> Fault {
    Fault::new(Code::IllegalMove, message)
}

fn not_a_move(letter: char, start: usize) -> Fault {
    illegal(format!("`{}` is not a move", letter.escape_debug()))
        .mark(start..start + letter.len_utf8(), "not U, D, L or R")
        .help("a move is U, D, L or R, and a count may follow it, as in `R3D2`")
}

fn off_the_edge(written: Move, by: Mover, number: usize, place: Range<usize>) -> Fault {
    let edge = ["bottom row", "first column", "last column", "top row"][by.view(written) as usize];
    let (problem, help) = match by {
        Mover::Blank => {
            ("the blank cannot go", "a letter is the way the blank goes; with `by: \"tile\"`, the tile")
        }
        Mover::Tile => {
            ("no tile can go", "with `by: \"tile\"` a letter is the way the tile goes, not the blank")
        }
    };
    illegal(format!("move {number} is illegal: {problem} {}", written.word()))
        .mark(place, format!("the blank is in the {edge} by now"))
        .help(help)
}
