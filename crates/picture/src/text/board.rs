//! A board as text, which reads back as that board unless it is too large to show whole.

use gardner_puzzle::Board;

use super::painted;
use crate::{Style, Tint};

const MAX_LINES: usize = 40;

/// A board in a box.
pub fn board(board: &Board, style: Style) -> String {
    board_within(board, None, style, MAX_LINES)
}

/// With rules between the tiles if there is room for them.
pub(crate) fn board_within(board: &Board, goal: Option<&Board>, style: Style, lines: usize) -> String {
    let lines = lines.min(MAX_LINES);
    let digits = (board.tiles().len() - 1).to_string().len();
    if board.width() * (digits + 3) < style.width && 2 * board.height() < lines {
        ruled(board, goal, digits, style)
    } else {
        bare(board, goal, digits, style, lines)
    }
}

fn ruled(board: &Board, goal: Option<&Board>, digits: usize, style: Style) -> String {
    let rule = |[left, middle, right]: [&str; 3]| {
        let inner = vec!["─".repeat(digits + 2); board.width()].join(middle);
        painted(&format!("{left}{inner}{right}"), Tint::Faint, style)
    };
    let bar = painted("│", Tint::Faint, style);
    let row = |y: usize| {
        let cells = (0..board.width())
            .map(|x| format!(" {} {bar}", tile(board, goal, y * board.width() + x, "", digits, style)));
        format!("{bar}{}", cells.collect::<String>())
    };
    let rows: Vec<_> = (0..board.height()).map(row).collect();
    let inner = rows.join(&format!("\n{}\n", rule(["├", "┼", "┤"])));
    format!("{}\n{inner}\n{}", rule(["┌", "┬", "┐"]), rule(["└", "┴", "┘"]))
}

fn bare(board: &Board, goal: Option<&Board>, digits: usize, style: Style, lines: usize) -> String {
    let columns = ends(board.width(), (style.width + 1) / (digits + 1));
    let rows = ends(board.height(), lines);
    let cell = |x: Option<usize>, y: Option<usize>| match (x, y) {
        (Some(x), Some(y)) => tile(board, goal, y * board.width() + x, "_", digits, style),
        (_, Some(_)) => format!("{:>digits$}", "…"),
        (_, None) => format!("{:>digits$}", "⋮"),
    };
    let line = |&y| columns.iter().map(|&x| cell(x, y)).collect::<Vec<_>>().join(" ");
    let mut lines: Vec<_> = rows.iter().map(line).collect();
    if columns.contains(&None) || rows.contains(&None) {
        let caption = format!("# the corners of a {}×{} board", board.width(), board.height());
        lines.push(painted(&caption, Tint::Faint, style));
    }
    lines.join("\n")
}

/// All of `0..count` if there is room, or else a few from each end with a gap between.
fn ends(count: usize, room: usize) -> Vec<Option<usize>> {
    if count <= room.max(3) {
        return (0..count).map(Some).collect();
    }
    let each = (room.saturating_sub(1) / 2).clamp(1, 6);
    (0..each).map(Some).chain([None]).chain((count - each..count).map(Some)).collect()
}

fn tile(
    board: &Board,
    goal: Option<&Board>,
    cell: usize,
    blank: &str,
    digits: usize,
    style: Style,
) -> String {
    let tint = if board.is_home(cell, goal) { Tint::Blue } else { Tint::Amber };
    match board.tiles()[cell] {
        0 => format!("{blank:>digits$}"),
        tile => painted(&format!("{tile:>digits$}"), tint, style),
    }
}
