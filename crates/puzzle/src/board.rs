//! A board: a rectangle of numbered tiles and one blank.

use std::fmt;
use std::ops::Range;

use gardner_base::wording::{counted, listed};
use gardner_base::{Budget, Code, Fault};

use super::Move;

/// A position of a sliding-tile puzzle: the tiles 1 to n − 1 and a blank, in a rectangle of n cells.
///
/// Boards are ordered by their tiles.
///
/// ```
/// use gardner_puzzle::{Board, Move};
///
/// let mut board: Board = "1 2 / _ 3".parse()?;
/// assert!(board.slide(Move::Right));
/// assert_eq!(board.tiles(), [1, 2, 3, 0]);
/// # Ok::<(), gardner_base::Fault>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    tiles: Box<[u32]>,
    width: u32,
    blank: u32,
}

impl Board {
    /// Makes a board from its tiles, row by row. The blank is 0, or the number of cells.
    pub fn new(width: usize, tiles: Vec<u32>) -> Result<Board, Fault> {
        Board::checked(width, tiles, &[])
    }

    /// The board with its tiles in order and the blank last.
    pub fn solved(width: usize, height: usize, budget: &Budget) -> Result<Board, Fault> {
        if width == 0 || height == 0 {
            return Err(shape_fault("a board is at least one cell wide and one high"));
        }
        let cells = u32::try_from(width.saturating_mul(height));
        // A board with more cells than tiles can be numbered would not fit in memory either.
        let cells = cells.map_err(|_| gardner_base::Stop::Memory)?;
        budget.reserve(8 * u64::from(cells))?;
        Ok(Board::from_permutation(width, (1..cells).chain([0]).collect()))
    }

    /// Like [`Board::new`], with faults that point at the `places` where the cells were written.
    pub(crate) fn checked(
        width: usize,
        mut tiles: Vec<u32>,
        places: &[Range<usize>],
    ) -> Result<Board, Fault> {
        let cells = tiles.len();
        if cells == 0 || width == 0 || !cells.is_multiple_of(width) {
            return Err(shape_fault(format!("{cells} cells do not make rows of {width}")));
        }
        if !tiles.contains(&0)
            && let Some(last) = tiles.iter_mut().find(|tile| **tile as usize == cells)
        {
            *last = 0;
        }
        let mut seen = vec![false; cells];
        let is_wrong =
            |&tile: &u32| seen.get_mut(tile as usize).is_none_or(|seen| std::mem::replace(seen, true));
        match tiles.iter().position(is_wrong) {
            None => Ok(Board::from_permutation(width, tiles)),
            Some(cell) => Err(wrong_tile(&tiles, cell, places)),
        }
    }

    /// Trusts that the tiles are each of 0 to n − 1 once, in whole rows.
    pub(super) fn from_permutation(width: usize, tiles: Vec<u32>) -> Board {
        let blank = tiles.iter().position(|&tile| tile == 0).expect("a permutation holds 0");
        Board { tiles: tiles.into(), width: width as u32, blank: blank as u32 }
    }

    /// The cells in a row.
    pub fn width(&self) -> usize {
        self.width as usize
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.tiles.len() / self.width()
    }

    /// The tiles row by row, with 0 for the blank.
    pub fn tiles(&self) -> &[u32] {
        &self.tiles
    }

    /// The index of the blank in [`Board::tiles`].
    pub fn blank(&self) -> usize {
        self.blank as usize
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[u32]> {
        self.tiles.chunks(self.width())
    }

    /// The width and the height.
    pub fn shape(&self) -> Shape {
        Shape { width: self.width(), height: self.height() }
    }

    /// The cell of each tile, the blank's first.
    pub fn cells(&self) -> Vec<u32> {
        let mut cells = vec![0; self.tiles.len()];
        for (cell, &tile) in self.tiles.iter().enumerate() {
            cells[tile as usize] = cell as u32;
        }
        cells
    }

    /// Whether the tile in a cell is where the goal has it. Without a goal, the tiles belong in order.
    pub fn is_home(&self, cell: usize, goal: Option<&Board>) -> bool {
        self.tiles[cell] == goal.map_or(cell as u32 + 1, |goal| goal.tiles[cell])
    }

    /// Moves the blank one step. At the edge it returns false and changes nothing.
    #[must_use]
    pub fn slide(&mut self, step: Move) -> bool {
        let Some(to) = self.shape().neighbour(self.blank(), step) else { return false };
        self.exchange(self.blank(), to);
        true
    }

    /// Exchanges the contents of two cells, as if by lifting them out of the box.
    pub fn exchange(&mut self, a: usize, b: usize) {
        self.tiles.swap(a, b);
        if let Some(blank) = [a, b].into_iter().find(|&cell| self.tiles[cell] == 0) {
            self.blank = blank as u32;
        }
    }
}

/// The size of a board. Its cells are numbered row by row, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub width: usize,
    pub height: usize,
}

impl Shape {
    pub(crate) fn cells(self) -> usize {
        self.width * self.height
    }

    /// The cell one step away, unless that is over the edge.
    #[inline]
    pub(crate) fn neighbour(self, cell: usize, step: Move) -> Option<usize> {
        // Worked out for all four moves, since a search cannot predict which it will ask for.
        let x = cell % self.width;
        let is_inside = [cell + self.width < self.cells(), x > 0, x + 1 < self.width, cell >= self.width];
        is_inside[step as usize].then_some(self.beside(cell, step))
    }

    /// The cell one step away, for a step that is known to be legal.
    #[inline]
    pub(crate) fn beside(self, cell: usize, step: Move) -> usize {
        cell.wrapping_add_signed([self.width as isize, -1, 1, -(self.width as isize)][step as usize])
    }

    /// The legal moves from a cell in alphabetical order, each with the cell that it leads to.
    pub fn exits(self, cell: usize) -> impl Iterator<Item = (Move, usize)> {
        Move::ALL.into_iter().filter_map(move |step| Some((step, self.neighbour(cell, step)?)))
    }

    /// The Manhattan distance between two cells.
    #[inline]
    pub(crate) fn distance(self, a: usize, b: usize) -> usize {
        (a % self.width).abs_diff(b % self.width) + (a / self.width).abs_diff(b / self.width)
    }

    /// Fails unless a goal has this size too.
    pub fn must_equal(self, goal: Shape) -> Result<(), Fault> {
        if self == goal {
            return Ok(());
        }
        Err(Fault::new(Code::DifferentSizes, format!("a {self} board cannot become a {goal} one")))
    }

    /// Whether the board is one cell wide or high, so that no tile can pass another.
    pub(crate) fn is_line(self) -> bool {
        self.width == 1 || self.height == 1
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{}", self.width, self.height)
    }
}

pub(super) fn shape_fault(message: impl Into<String>) -> Fault {
    Fault::new(Code::BoardShape, message)
}

/// Says why the tile in `cell` cannot be there, and what the board lacks.
fn wrong_tile(tiles: &[u32], cell: usize, places: &[Range<usize>]) -> Fault {
    let (tile, lacking) = (tiles[cell], missing(tiles));
    let mark = |fault: Fault, cell: usize, label: &str| match places.get(cell) {
        Some(place) => fault.mark(place.clone(), label),
        None => fault,
    };
    if tile as usize >= tiles.len() {
        let name = if tile >= u32::MAX - 1 { "this tile".to_owned() } else { format!("tile {tile}") };
        let message =
            format!("{name} is too large for a board of {}, and {lacking}", counted(tiles.len(), "cell"));
        let fault = Fault::new(Code::BadTile, message);
        return mark(fault, cell, &format!("the tiles go up to {}", tiles.len() - 1));
    }
    let repeated =
        if tile == 0 { "there are two blanks".to_owned() } else { format!("tile {tile} appears twice") };
    let fault = Fault::new(Code::RepeatedTile, format!("{repeated}, and {lacking}"));
    let first = tiles.iter().position(|&other| other == tile).unwrap_or(cell);
    mark(mark(fault, cell, "again here"), first, "first here")
}

/// Names the first few tiles that a board of this many cells should have and does not.
fn missing(tiles: &[u32]) -> String {
    const NAMED: usize = 5;
    let mut present = vec![false; tiles.len()];
    for &tile in tiles.iter().filter(|&&tile| (tile as usize) < tiles.len()) {
        present[tile as usize] = true;
    }
    let absent = (0..tiles.len()).filter(|&tile| !present[tile]);
    let count = absent.clone().count();
    let name = |tile: usize| if tile == 0 { "the blank".to_owned() } else { tile.to_string() };
    let more = (count > NAMED).then(|| format!("{} more", count - NAMED));
    let names = listed(absent.take(NAMED).map(name).chain(more), "and");
    format!("{names} {} missing", if count > 1 { "are" } else { "is" })
}
