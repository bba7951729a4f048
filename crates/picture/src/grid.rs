//! Any grid of named cells, in which equal neighbours form one piece.

use foldhash::HashMap;

use super::{Tint, truncated};

/// The most characters of a name that a picture shows.
const MAX_NAME: usize = 12;

/// A rectangle of cells, each of which is empty or has a name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    pub(super) width: usize,
    pub(super) height: usize,
    /// Row by row, an index into `names`.
    cells: Vec<Option<u32>>,
    names: Vec<String>,
}

/// Connected cells with one name.
pub(super) struct Piece {
    pub name: String,
    pub tint: Tint,
    /// Each `[x, y]`.
    pub cells: Vec<[usize; 2]>,
}

impl Grid {
    /// The most cells in a grid.
    pub const MAX_CELLS: usize = 1_000_000;

    /// A grid of at least one cell. Short rows end in empty cells.
    pub fn new(rows: Vec<Vec<Option<String>>>) -> Grid {
        let (width, height) = (rows.iter().map(Vec::len).fold(1, usize::max), rows.len().max(1));
        let (mut cells, mut names, mut indices) =
            (vec![None; width * height], Vec::new(), HashMap::default());
        for (cell, name) in
            cells.chunks_mut(width).zip(rows).flat_map(|(cells, row)| cells.iter_mut().zip(row))
        {
            *cell = name.map(|name| {
                *indices.entry(name).or_insert_with_key(|name| {
                    names.push(name.clone());
                    names.len() as u32 - 1
                })
            });
        }
        Grid { width, height, cells, names }
    }

    /// The name's index at a cell, unless that is empty or outside.
    pub(super) fn at(&self, x: usize, y: usize) -> Option<u32> {
        (x < self.width && y < self.height).then(|| self.cells[y * self.width + x]).flatten()
    }

    pub(super) fn name(&self, index: u32) -> String {
        truncated(&self.names[index as usize], MAX_NAME)
    }

    /// A colour that depends only on the name, so that a piece keeps it from one picture to the next.
    pub(super) fn tint(&self, index: u32) -> Tint {
        match self.names[index as usize].as_str() {
            "#" => Tint::Faint,
            name => Tint::series(name.bytes().map(usize::from).sum::<usize>() + 7),
        }
    }

    pub(super) fn pieces(&self) -> Vec<Piece> {
        let (mut pieces, mut is_seen) = (Vec::new(), vec![false; self.cells.len()]);
        for (start, name) in self.cells.iter().enumerate() {
            let Some(name) = name.filter(|_| !is_seen[start]) else { continue };
            is_seen[start] = true;
            let (mut cells, mut next) = (vec![[start % self.width, start / self.width]], 0);
            while let Some(&[x, y]) = cells.get(next) {
                for [x, y] in [[x + 1, y], [x, y + 1], [x.wrapping_sub(1), y], [x, y.wrapping_sub(1)]] {
                    if self.at(x, y) == Some(name)
                        && !std::mem::replace(&mut is_seen[y * self.width + x], true)
                    {
                        cells.push([x, y]);
                    }
                }
                next += 1;
            }
            pieces.push(Piece { name: self.name(name), tint: self.tint(name), cells });
        }
        pieces
    }
}

impl Piece {
    /// Where its name goes, in half cells from the first cell's centre: the middle of a rectangle, and otherwise
    /// the cell that is nearest to the middle.
    pub fn centre(&self) -> [usize; 2] {
        let ends = [0, 1].map(|axis| {
            let places = || self.cells.iter().map(|cell| cell[axis]);
            [places().min(), places().max()].map(Option::unwrap_or_default)
        });
        let middle = ends.map(|[first, last]| first + last);
        if ends.iter().map(|[first, last]| last - first + 1).product::<usize>() == self.cells.len() {
            return middle;
        }
        let distance =
            |cell: &[usize; 2]| cell[0].abs_diff(middle[0]).pow(2) + cell[1].abs_diff(middle[1]).pow(2);
        self.cells.iter().map(|cell| cell.map(|place| 2 * place)).min_by_key(distance).unwrap_or(middle)
    }
}
