//! The suffix that puts a rule on a bounded grid, such as `:T64,64`.

use std::fmt;

use gardner_base::Fault;

use super::bad_rule;
use super::syntax::{Blame, Node, Part, number};
use crate::grid::{Edges, Grid};

const MAX_SIDE: u32 = 2_000_000_000;

/// A width or a height, with what is done to the pair of edges that are that long.
#[derive(Clone, Copy, Default)]
struct Side {
    length: u32,
    twisted: bool,
    shift: i64,
}

pub(super) fn read(grid: &Node<'_>) -> Result<Grid, Fault> {
    let mut sides = grid.clone().into_inner().skip(1).map(|side| read_side(&side));
    let across = sides.next().flatten().unwrap_or_default();
    let down = sides.next().flatten().unwrap_or(Side { length: across.length, ..Side::default() });
    let topology = grid.as_str().chars().next().unwrap_or_default().to_ascii_uppercase();
    let edges = edges(topology, across, down).blame(grid, "this grid")?;
    let grid = Grid { width: across.length, height: down.length, edges };
    Ok(if grid.is_bounded() { grid } else { Grid::PLANE })
}

fn read_side(side: &Node<'_>) -> Option<Side> {
    let mut read = None;
    for part in side.clone().into_inner() {
        let side: &mut Side = read.get_or_insert_default();
        match part.as_rule() {
            Part::number => side.length = number(&part),
            Part::twist => side.twisted = true,
            _ => {
                let sign = if part.as_str().starts_with('+') { 1 } else { -1 };
                side.shift = part.into_inner().last().map_or(0, |amount| sign * i64::from(number(&amount)));
            }
        }
    }
    read
}

fn edges(topology: char, across: Side, down: Side) -> Result<Edges, Fault> {
    let refuse = |message: &str| Err(bad_rule(message));
    let endless = across.length == 0 || down.length == 0;
    let shifted = across.shift != 0 || down.shift != 0;
    let shift = |side: Side| side.shift.checked_rem(i64::from(side.length)).unwrap_or(0) as i32;
    match topology {
        _ if !"PTKCS".contains(topology) => Err(bad_rule(format!("`{topology}` is not a kind of grid"))
            .help("the kinds are P (plane), T (torus), K (Klein bottle), C (cross-surface) and S (sphere)")),
        _ if across.length.max(down.length) > MAX_SIDE => {
            refuse("a grid's side is at most 2,000,000,000 cells")
        }
        'P' | 'T' | 'C' | 'S' if across.twisted || down.twisted => {
            refuse("only a Klein bottle takes a `*`, for its twisted edges")
        }
        'P' | 'C' | 'S' if shifted => refuse("only a torus or a Klein bottle can have shifted edges"),
        'K' | 'C' | 'S' if endless => {
            refuse("only a plane or a torus can have a side of 0, which is infinite")
        }
        'P' => Ok(Edges::Dead),
        'T' if shifted && endless => refuse("an infinite torus cannot have shifted edges"),
        'T' if across.shift != 0 && down.shift != 0 => refuse("only one pair of edges can be shifted"),
        'T' => Ok(Edges::Torus { shift_x: shift(across), shift_y: shift(down) }),
        'K' if across.twisted && down.twisted => {
            refuse("a Klein bottle has one pair of twisted edges; a cross-surface, `C`, has two")
        }
        'K' => {
            let (twisted, straight) = if across.twisted { (across, down) } else { (down, across) };
            if straight.shift != 0 {
                return refuse("only the twisted edges of a Klein bottle can be shifted");
            }
            // Every shift comes to the same as 1, and along an odd edge to the same as none.
            let shifted = shift(twisted) != 0 && twisted.length % 2 == 0;
            Ok(Edges::Klein { twist_x: across.twisted, shifted })
        }
        'C' => Ok(Edges::Cross),
        _ if across.length != down.length => refuse("a sphere's width and height must be equal"),
        _ => Ok(Edges::Sphere),
    }
}

pub(super) fn write(grid: Grid, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let Grid { width, height, edges } = grid;
    match edges {
        _ if !grid.is_bounded() => Ok(()),
        Edges::Dead => write!(f, ":P{width},{height}"),
        Edges::Torus { shift_x: 0, shift_y: 0 } => write!(f, ":T{width},{height}"),
        Edges::Torus { shift_x: 0, shift_y } => write!(f, ":T{width},{height}{shift_y:+}"),
        Edges::Torus { shift_x, .. } => write!(f, ":T{width}{shift_x:+},{height}"),
        Edges::Klein { twist_x, shifted } => {
            let twist = if shifted { "*+1" } else { "*" };
            let (across, down) = if twist_x { (twist, "") } else { ("", twist) };
            write!(f, ":K{width}{across},{height}{down}")
        }
        Edges::Cross => write!(f, ":C{width},{height}"),
        Edges::Sphere => write!(f, ":S{width}"),
    }
}
