//! Which tables a board gets: its goal shape, and the ways to partition its tiles into groups.

use super::sets::CellSet;
use crate::board::Shape;
use crate::position::Position;
use crate::symmetry::Symmetry;

/// The largest board that has tables.
pub(crate) const MAX_CELLS: usize = 25;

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
/// reflections of each other share a goal shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct GoalShape {
    pub shape: Shape,
    pub home: usize,
}

impl GoalShape {
    pub fn of(position: &Position) -> GoalShape {
        GoalShape { shape: position.shape, home: position.blank_home() }.upright()
    }

    /// Stands the board upright, with the blank's home as early as it can be.
    pub(super) fn upright(self) -> GoalShape {
        let frames = Symmetry::all().map(|symmetry| self.turned(symmetry));
        frames.min_by_key(|goal_shape| (goal_shape.shape.width, goal_shape.home)).unwrap_or(self)
    }

    pub(super) fn turned(self, symmetry: Symmetry) -> GoalShape {
        GoalShape { shape: symmetry.shape(self.shape), home: symmetry.cell(self.shape, self.home) }
    }
}

/// The tiles of a goal shape in groups, each given by its tiles' homes.
pub(crate) struct Partition {
    pub(super) goal_shape: GoalShape,
    pub(super) groups: Vec<CellSet>,
}

impl Partition {
    /// The partitions that a search may use, the cheapest first.
    pub fn by_size(goal_shape: GoalShape) -> Vec<Partition> {
        let sizes: &[usize] = match goal_shape.shape.cells() {
            ..=6 => &[5],
            7..=9 => &[5, 8],
            10..=16 => &[5, 6, 7, 8],
            17..=MAX_CELLS => &[5, 6],
            _ => &[],
        };
        sizes.iter().map(|&size| Partition::new(goal_shape, size)).collect()
    }

    /// Groups of at most `size` tiles whose homes are near each other.
    pub fn new(goal_shape: GoalShape, size: usize) -> Partition {
        let cells = goal_shape.shape.cells();
        let fits = |drawing: &str| {
            drawing.split(' ').map(str::len).eq(vec![goal_shape.shape.width; goal_shape.shape.height])
        };
        let groups = match DRAWN.into_iter().find(|&(tiles, drawing)| tiles == size && fits(drawing)) {
            Some((_, drawing)) => {
                let mut letters: Vec<u8> = drawing.bytes().filter(|&letter| letter != b' ').collect();
                letters.swap(0, goal_shape.home);
                let group =
                    |letter| (0..cells).filter(|&cell| letters[cell] == letter).map(|cell| 1 << cell).sum();
                (b'a'..).map(group).take_while(|&group| group != 0).collect()
            }
            None => {
                let homes: Vec<CellSet> =
                    (0..cells).filter(|&cell| cell != goal_shape.home).map(|cell| 1 << cell).collect();
                homes.rchunks(size).map(|group| group.iter().sum()).collect()
            }
        };
        Partition { goal_shape, groups }
    }
}
