//! Plays a written sequence of moves.

use std::ops::Range;

use gardner_base::{Code, Fault};

use crate::moves::Mover;
use crate::{Board, Move};

/// What may stand between moves, besides white space. Brackets and quotes come with a printed list.
const SEPARATORS: &str = ",;[](){}'\"‘’“”->";

/// Plays moves written like `RRD`, `r r d`, `R2D` or `Right, Down`, and calls `made` with each move of the blank.
/// A fault points into `text`.
pub fn play(board: &mut Board, text: &str, by: Mover, mut made: impl FnMut(Move)) -> Result<(), Fault> {
    let mut played = 0;
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(|c: char| {
            !c.is_ascii_alphabetic() && (c.is_whitespace() || SEPARATORS.contains(c))
        });
        let Some(letter) = rest.chars().next() else { return Ok(()) };
        let start = text.len() - rest.len();
        let Some(written) = Move::ALL.into_iter().find(|step| step.letter() == letter.to_ascii_uppercase())
        else {
            return Err(not_a_move(text, start..start + letter.len_utf8()));
        };
        let is_word =
            rest.get(..written.word().len()).is_some_and(|word| word.eq_ignore_ascii_case(written.word()));
        let length = if is_word { written.word().len() } else { 1 };
        rest = rest[length..].trim_start_matches(|c: char| c.is_ascii_digit());
        let place = start..text.len() - rest.len();
        let digits = &text[start + length..place.end];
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
pub fn push(board: &mut Board, tile: i64) -> Result<Move, Fault> {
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

/// Blames a character, or the short word around it if that is not made of moves.
fn not_a_move(text: &str, character: Range<usize>) -> Fault {
    let start = text[..character.start].trim_end_matches(char::is_alphabetic).len();
    let end = text.len() - text[character.start..].trim_start_matches(char::is_alphabetic).len();
    let is_word =
        end - start <= 12 && text[start..end].chars().filter(|&c| !"UDLRudlr".contains(c)).count() > 1;
    let place = if is_word && end >= character.end { start..end } else { character };
    illegal(format!("`{}` is not a move", text[place.clone()].escape_debug()))
        .mark(place, "not U, D, L or R")
        .help("a move is U, D, L or R, or a word such as `up`; a count may follow it, as in `R3D2`")
}

fn off_the_edge(written: Move, by: Mover, number: usize, place: Range<usize>) -> Fault {
    let edge = ["bottom row", "first column", "last column", "top row"][by.view(written) as usize];
    let (problem, help) = match by {
        Mover::Blank => {
            ("the blank cannot go", "each letter moves the blank; to move tiles instead, use `by: \"tile\"`")
        }
        Mover::Tile => ("no tile can go", "with `by: \"tile\"` each letter moves a tile, not the blank"),
    };
    illegal(format!("move {number} is illegal: {problem} {}", written.word()))
        .mark(place, format!("the blank is in the {edge} by now"))
        .help(help)
}
