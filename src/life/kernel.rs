//! The few forms that every rule compiles to. Steppers know these, and nothing of rule families.
//!
//! Empty space stays empty, except under a [`Range`] with birth on 0, which has a bounded grid.

use std::ops::RangeInclusive;

/// How a cell's next state follows from the cells around it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kernel {
    Moore(Moore),
    Table(RuleTable),
    Range(Range),
}

impl Kernel {
    /// How many states a cell can have, the empty one included.
    pub fn states(&self) -> u16 {
        match self {
            Kernel::Moore(moore) => moore.states,
            Kernel::Table(table) => table.states,
            Kernel::Range(range) => range.states,
        }
    }

    /// How far the neighbourhood reaches in any direction.
    #[allow(dead_code)]
    pub fn range(&self) -> i64 {
        match self {
            Kernel::Moore(_) | Kernel::Table(_) => 1,
            Kernel::Range(range) => range.reach.len() as i64 / 2,
        }
    }

    /// Whether cells are born in empty space. This happens only on a bounded grid.
    #[allow(dead_code)]
    pub fn fills_space(&self) -> bool {
        matches!(self, Kernel::Range(range) if range.birth.contains(&0))
    }

    /// Whether the rule is the same in all eight orientations.
    #[allow(dead_code)]
    pub fn is_isotropic(&self) -> bool {
        let flip = |square: u16| square >> 6 | square & 0o070 | (square & 0o007) << 6;
        let transpose = |square: u16| (0..9).map(|bit| (square >> bit & 1) << (bit % 3 * 3 + bit / 3)).sum();
        match self {
            Kernel::Moore(moore) => moore.phases.iter().all(|truth| {
                (0..512).all(|square| {
                    [flip(square), transpose(square)].map(|it| truth.get(it)) == [truth.get(square); 2]
                })
            }),
            Kernel::Table(_) => false,
            Kernel::Range(_) => true,
        }
    }
}

/// A function of which cells are alive (in state 1) in a 3×3 square.
///
/// With more than two states, a live cell that does not survive goes through states 2, 3, … and
/// back to 0, and nothing is born on it meanwhile.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Moore {
    /// The function for steps from even and from odd generations. The two differ only when they
    /// stand in for a rule whose background flashes.
    pub phases: [Truth; 2],
    pub states: u16,
}

/// A truth table over a 3×3 square, read row by row: north-west is bit 8 of the index, the centre
/// is bit 4 and south-east is bit 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Truth([u64; 8]);

impl Truth {
    /// The index bit of the centre cell.
    pub const CENTRE: u16 = 1 << 4;

    pub fn from_fn(alive: impl Fn(u16) -> bool) -> Truth {
        let mut words = [0; 8];
        for square in (0..512).filter(|&square| alive(square)) {
            words[usize::from(square / 64)] |= 1 << (square % 64);
        }
        Truth(words)
    }

    /// Whether the centre of this square is alive in the next generation.
    pub fn get(&self, square: u16) -> bool {
        self.0[usize::from(square / 64)] >> (square % 64) & 1 == 1
    }
}

/// Any function of the states in a 3×3 square, as a decision diagram with shared nodes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RuleTable {
    pub states: u16,
    /// The cells to ask about, in order, as places in the square: 0 is north-west and 4 the centre.
    pub order: Vec<u8>,
    /// A node is `states` entries: the offset of the next node or, at the last cell, the new state.
    pub nodes: Vec<u32>,
    pub root: u32,
}

impl RuleTable {
    /// The next state of the centre of a square, given row by row.
    pub fn next(&self, square: &[u8; 9]) -> u8 {
        let follow =
            |node: u32, &place: &u8| self.nodes[node as usize + usize::from(square[usize::from(place)])];
        self.order.iter().fold(self.root, follow) as u8
    }
}

/// A function of how many cells are alive within some distance. States decay as under [`Moore`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Range {
    /// For each row from the top of the neighbourhood to its bottom, how far it reaches to either side.
    pub reach: Vec<u16>,
    /// The counts at which a dead cell is born.
    pub birth: RangeInclusive<u32>,
    /// The counts, with the cell itself included, at which a live cell survives.
    pub survival: RangeInclusive<u32>,
    pub states: u16,
}
