//! The plain data of the pattern algebra: rectangles, runs, orientations and ways to combine.

use dashu_int::{IBig, UBig};

/// A rectangle of cells, from its top left corner.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bounds {
    /// The leftmost column.
    pub x: IBig,
    /// The top row.
    pub y: IBig,
    /// The number of columns.
    pub width: UBig,
    /// The number of rows.
    pub height: UBig,
}

impl Bounds {
    /// The least bounds that cover both.
    pub fn hull(&self, other: &Bounds) -> Bounds {
        let (x, y) = ((&self.x).min(&other.x).clone(), (&self.y).min(&other.y).clone());
        let (_, width) = ((&self.x + &self.width).max(&other.x + &other.width) - &x).into_parts();
        let (_, height) = ((&self.y + &self.height).max(&other.y + &other.height) - &y).into_parts();
        Bounds { x, y, width, height }
    }

    /// Whether `inner` is inside these bounds and touches none of their sides.
    pub fn surrounds(&self, inner: &Bounds) -> bool {
        self.x < inner.x
            && self.y < inner.y
            && &inner.x + &inner.width < &self.x + &self.width
            && &inner.y + &inner.height < &self.y + &self.height
    }
}

/// Cells of one state, side by side from (x, y) to the right.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Run<N = IBig> {
    /// The row.
    pub y: N,
    /// The column of the first cell.
    pub x: N,
    /// The number of cells.
    pub len: u64,
    /// The state of each.
    pub state: u8,
}

/// One of the eight symmetries of the square, about the cell (0, 0). Its parts apply in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Orientation {
    /// Whether x and y are exchanged.
    pub transpose: bool,
    /// Whether x is negated.
    pub flip_x: bool,
    /// Whether y is negated.
    pub flip_y: bool,
}

impl Orientation {
    /// Left becomes right.
    pub const FLIP_X: Orientation = Orientation::numbered(0b001);
    /// Top becomes bottom.
    pub const FLIP_Y: Orientation = Orientation::numbered(0b010);
    /// Rows become columns.
    pub const TRANSPOSE: Orientation = Orientation::numbered(0b100);

    /// All eight, with the one that changes nothing first.
    pub const ALL: [Orientation; 8] = {
        let mut all = [Orientation::numbered(0); 8];
        let mut number = 1;
        while number < 8 {
            all[number] = Orientation::numbered(number);
            number += 1;
        }
        all
    };

    const fn numbered(bits: usize) -> Orientation {
        Orientation { transpose: bits & 0b100 != 0, flip_x: bits & 0b001 != 0, flip_y: bits & 0b010 != 0 }
    }

    /// Quarter turns, clockwise when y points down.
    pub fn turns(clockwise: u8) -> Orientation {
        Orientation::numbered([0b000, 0b101, 0b011, 0b110][usize::from(clockwise % 4)])
    }

    /// Where a rectangle goes.
    pub fn apply(self, bounds: Bounds) -> Bounds {
        let Bounds { x, y, width, height } = bounds;
        let (x, y, width, height) =
            if self.transpose { (y, x, height, width) } else { (x, y, width, height) };
        let x = if self.flip_x { IBig::ONE - x - &width } else { x };
        let y = if self.flip_y { IBig::ONE - y - &height } else { y };
        Bounds { x, y, width, height }
    }
}

/// A way to make one pattern of two, cell by cell. Where both are alive, the first gives the state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Combine {
    /// The cells of either.
    Union,
    /// The cells of the first that are not in the second.
    Difference,
    /// The cells of both.
    Intersection,
    /// The cells of exactly one.
    Xor,
}

impl Combine {
    /// The cells of a row that are alive in the result, given those alive in each pattern.
    pub fn keep(self, first: u64, second: u64) -> u64 {
        match self {
            Combine::Union => first | second,
            Combine::Difference => first & !second,
            Combine::Intersection => first & second,
            Combine::Xor => first ^ second,
        }
    }
}
