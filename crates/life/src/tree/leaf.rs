//! The 16×16 squares at the bottom of a tree.

use std::array;

/// One bit of each cell's state: a row to a word, low bit leftmost.
pub(crate) type Plane = [u16; Leaf::SIDE];

const BLANK: Plane = [0; Leaf::SIDE];

/// A square of cells in as few planes as its states need, so that equal squares are equal values.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Leaf(Box<[Plane]>);

impl Leaf {
    /// A square of level `n` is 2ⁿ cells wide.
    pub const LEVEL: usize = 4;
    pub const SIDE: usize = 1 << Leaf::LEVEL;

    pub fn from_planes(planes: impl IntoIterator<Item = Plane>) -> Leaf {
        let mut planes: Vec<Plane> = planes.into_iter().collect();
        while planes.last() == Some(&BLANK) {
            planes.pop();
        }
        Leaf(planes.into())
    }

    pub fn from_states(state: impl Fn(usize, usize) -> u8) -> Leaf {
        let mut planes = [BLANK; u8::BITS as usize];
        for (x, y) in (0..Leaf::SIDE).flat_map(|y| (0..Leaf::SIDE).map(move |x| (x, y))) {
            let mut bits = state(x, y);
            while bits != 0 {
                planes[bits.trailing_zeros() as usize][y] |= 1 << x;
                bits &= bits - 1;
            }
        }
        Leaf::from_planes(planes)
    }

    /// The square that starts `x` cells across and `y` down in a block of four.
    pub fn window(block: [&Leaf; 4], x: usize, y: usize) -> Leaf {
        let depth = block.iter().map(|leaf| leaf.0.len()).max().unwrap_or(0);
        Leaf::from_planes((0..depth).map(|bit| {
            let planes = block.map(|leaf| leaf.plane(bit));
            array::from_fn(|row| {
                let (west, row) = ((y + row) / Leaf::SIDE * 2, (y + row) % Leaf::SIDE);
                ((u32::from(planes[west][row]) | u32::from(planes[west + 1][row]) << Leaf::SIDE) >> x) as u16
            })
        }))
    }

    pub fn planes(&self) -> &[Plane] {
        &self.0
    }

    pub fn plane(&self, bit: usize) -> &Plane {
        self.0.get(bit).unwrap_or(&BLANK)
    }

    pub fn state(&self, x: usize, y: usize) -> u8 {
        self.0.iter().rev().fold(0, |state, plane| state << 1 | (plane[y] >> x & 1) as u8)
    }

    /// The cells of a row that are in any state but 0.
    pub fn occupied(&self, y: usize) -> u16 {
        self.0.iter().fold(0, |cells, plane| cells | plane[y])
    }

    pub fn population(&self) -> u32 {
        (0..Leaf::SIDE).map(|y| self.occupied(y).count_ones()).sum()
    }

    pub fn max_state(&self) -> u8 {
        if self.0.len() <= 1 {
            return self.0.len() as u8;
        }
        (0..Leaf::SIDE).flat_map(|y| (0..Leaf::SIDE).map(move |x| self.state(x, y))).max().unwrap_or(0)
    }

    pub fn map_planes(&self, change: impl Fn(&Plane) -> Plane) -> Leaf {
        Leaf::from_planes(self.0.iter().map(change))
    }
}
