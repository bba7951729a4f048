//! Which tables a board gets: its frame, and the ways to part its tiles into groups.

use super::order::Orders;
use super::sets::{Cells, binomial};
use super::{Cache, Tables};
use crate::puzzle::board::Shape;
use crate::puzzle::position::Position;
use crate::puzzle::symmetry::Symmetry;

/// The largest board that has tables.
pub(in crate::puzzle) const MAX_CELLS: usize = 25;

pub(super) const MAX_GROUPS: usize = 5;

/// Groups that do better than plain runs of cells, by their largest size, with the blank's home in the
/// first corner. The 4×4's 7-7-1 shares a table with its 7-8, and the 5×5's 6-6-6-6 is Korf and Felner's.
const DRAWN: [(usize, &str); 5] = [
    (5, "_aaa aabb ccbb cccb"),
    (6, "_aaa aaac bbbc bbbc"),
    (7, "_aaa aaaa bbbc bbbb"),
    (5, "_aabb aaabb ccdbb cddde cceee"),
    (6, "_aabb aaabb ccabb ccddd ccddd"),
];

/// A shape and the blank's home in it, which is all that tables depend on. Boards that are
/// reflections of each other share a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::puzzle) struct Frame {
    pub shape: Shape,
    pub home: usize,
}

impl Frame {
    pub fn of(position: &Position) -> Frame {
        Frame { shape: position.shape, home: position.blank_home() }.upright()
    }

    /// Stands the board upright, with the blank's home as early as it can be.
    pub(super) fn upright(self) -> Frame {
        let frames = Symmetry::all().map(|symmetry| self.turned(symmetry));
        frames.min_by_key(|frame| (frame.shape.width, frame.home)).unwrap_or(self)
    }

    pub(super) fn turned(self, symmetry: Symmetry) -> Frame {
        Frame { shape: symmetry.shape(self.shape), home: symmetry.cell(self.shape, self.home) }
    }
}

/// The tiles of a frame in groups, each given by its tiles' homes.
pub(in crate::puzzle) struct Partition {
    pub(super) frame: Frame,
    pub(super) groups: Vec<Cells>,
}

impl Partition {
    /// The partitions that a search may climb through, the cheapest first.
    pub fn ladder(frame: Frame) -> Vec<Partition> {
        let sizes: &[usize] = match frame.shape.cells() {
            ..=6 => &[5],
            7..=9 => &[5, 8],
            10..=16 => &[5, 6, 7, 8],
            17..=MAX_CELLS => &[5, 6],
            _ => &[],
        };
        sizes.iter().map(|&size| Partition::new(frame, size)).collect()
    }

    /// Groups of at most `size` tiles that live near each other.
    pub fn new(frame: Frame, size: usize) -> Partition {
        let cells = frame.shape.cells();
        let fits =
            |drawing: &str| drawing.split(' ').map(str::len).eq(vec![frame.shape.width; frame.shape.height]);
        let groups = match DRAWN.into_iter().find(|&(tiles, drawing)| tiles == size && fits(drawing)) {
            Some((_, drawing)) => {
                let mut letters: Vec<u8> = drawing.bytes().filter(|&letter| letter != b' ').collect();
                letters.swap(0, frame.home);
                let group =
                    |letter| (0..cells).filter(|&cell| letters[cell] == letter).map(|cell| 1 << cell).sum();
                (b'a'..).map(group).take_while(|&group| group != 0).collect()
            }
            None => {
                let homes: Vec<Cells> =
                    (0..cells).filter(|&cell| cell != frame.home).map(|cell| 1 << cell).collect();
                homes.rchunks(size).map(|group| group.iter().sum()).collect()
            }
        };
        Partition { frame, groups }
    }

    /// About how many nodes could be searched in the time it takes to get the tables not yet at hand.
    pub fn cost(&self, at_hand: Option<&Tables>, cache: &Cache) -> u64 {
        let wanted =
            self.groups.iter().filter(|&&group| at_hand.is_none_or(|tables| tables.find(group).is_none()));
        let cost = |&group: &Cells| {
            let tiles = group.count_ones() as usize;
            let sets = binomial(self.frame.shape.cells(), tiles) as u64;
            let words = sets * Orders::words(tiles) as u64;
            // Reading is priced low: a large table in the cache shows that boards come here by the hundred.
            if cache.has(self.frame, group) { words / 100 } else { 500 + 4 * sets + 4 * words }
        };
        wanted.map(cost).sum()
    }
}
