//! The few forms that every rule compiles to. Steppers know these, and nothing of rule families.
//!
//! Empty space stays empty, except under a [`Range`] with birth on 0, more than two states and a bounded grid.

use std::ops::{BitOr, RangeInclusive};

use foldhash::HashSet;

/// How a cell's next state follows from the cells around it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Kernel {
    /// Bit logic on the 3×3 square.
    Moore(Moore),
    /// A rule table or tree.
    Table(RuleTable),
    /// Sums over a longer range.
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
    pub fn range(&self) -> i64 {
        match self {
            Kernel::Moore(_) | Kernel::Table(_) => 1,
            Kernel::Range(range) => range.reach,
        }
    }

    /// Whether cells are born in empty space. This happens only on a bounded grid.
    pub fn fills_space(&self) -> bool {
        matches!(self, Kernel::Range(range) if range.fills_space())
    }

    /// Whether the rule is known to be the same in all eight orientations. Tables are not examined.
    pub fn is_isotropic(&self) -> bool {
        match self {
            Kernel::Moore(moore) => moore.phases.iter().all(Truth::is_isotropic),
            Kernel::Table(_) => false,
            Kernel::Range(range) => range.is_isotropic(),
        }
    }
}

/// A function of which cells are alive (in state 1) in a 3×3 square.
///
/// With more than two states, a live cell that does not survive goes through states 2, 3, … and
/// back to 0, and nothing is born on it meanwhile.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Moore {
    /// The function for steps from even and from odd generations. The two differ only when they
    /// stand in for a rule whose background flashes.
    pub phases: [Truth; 2],
    pub states: u16,
}

/// A truth table over a 3×3 square, read row by row: north-west is bit 8 of the index, the centre
/// is bit 4 and south-east is bit 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Truth([u64; 8]);

impl Truth {
    /// The index bit of the centre cell.
    pub const CENTRE: u16 = 1 << 4;

    pub fn from_fn(alive: impl Fn(u16) -> bool) -> Truth {
        (0..512).filter(|&square| alive(square)).collect()
    }

    /// Whether the centre of this square is alive in the next generation.
    pub fn get(&self, square: u16) -> bool {
        self.0[usize::from(square / 64)] >> (square % 64) & 1 == 1
    }

    /// A square upside down.
    pub fn flip(square: u16) -> u16 {
        square >> 6 | square & 0o070 | (square & 0o007) << 6
    }

    /// A square with its rows as columns.
    pub fn transpose(square: u16) -> u16 {
        (0..9).map(|bit| (square >> bit & 1) << (bit % 3 * 3 + bit / 3)).sum()
    }

    pub fn is_isotropic(&self) -> bool {
        let alike = |square: u16, image: u16| self.get(square) == self.get(image);
        (0..512).all(|square| alike(square, Truth::flip(square)) && alike(square, Truth::transpose(square)))
    }
}

impl FromIterator<u16> for Truth {
    /// The table that is true for just these squares.
    fn from_iter<I: IntoIterator<Item = u16>>(squares: I) -> Truth {
        let mut words = [0; 8];
        for square in squares {
            words[usize::from(square / 64)] |= 1 << (square % 64);
        }
        Truth(words)
    }
}

impl BitOr for Truth {
    type Output = Truth;

    fn bitor(self, other: Truth) -> Truth {
        Truth(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

/// Any function of the states in a 3×3 square, as a decision diagram with shared nodes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RuleTable {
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

/// A function of a weighted count of the cells within some distance. States decay as under [`Moore`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Range {
    /// How far the neighbourhood reaches in any direction.
    pub reach: i64,
    /// The neighbourhood with its centre, row by row.
    pub segments: Vec<Segment>,
    /// Whether the neighbourhood is upside down for cells whose x + y is odd.
    pub triangular: bool,
    /// What a cell in each state counts for. Without these, only state 1 counts.
    pub state_weights: Option<Vec<i32>>,
    /// For steps from even and from odd generations, as under [`Moore`].
    pub phases: [Thresholds; 2],
    pub states: u16,
}

impl Range {
    pub fn fills_space(&self) -> bool {
        self.phases[0].birth.contains(0)
    }

    /// Whether the neighbourhood is a whole square without weights.
    pub fn is_plain_square(&self) -> bool {
        let reach = self.reach as i32;
        let square = (-reach..=reach).map(|dy| Segment { dy, left: -reach, right: reach + 1, weight: 1 });
        self.state_weights.is_none() && self.segments.iter().copied().eq(square)
    }

    /// Each cell of the neighbourhood, as its offset and its weight.
    pub fn cells(&self) -> impl Iterator<Item = (i32, i32, i32)> {
        self.segments
            .iter()
            .flat_map(|segment| (segment.left..segment.right).map(|dx| (dx, segment.dy, segment.weight)))
    }

    fn is_isotropic(&self) -> bool {
        let cells: HashSet<_> = self.cells().collect();
        let has_images = |&(dx, dy, weight): &(i32, i32, i32)| {
            [(dx, -dy, weight), (dy, dx, weight)].iter().all(|it| cells.contains(it))
        };
        !self.triangular && cells.iter().all(has_images)
    }
}

/// Cells of equal weight in one row of a neighbourhood, from `left` up to but not including `right`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Segment {
    pub dy: i32,
    pub left: i32,
    pub right: i32,
    pub weight: i32,
}

impl Segment {
    pub fn total(&self) -> i64 {
        i64::from(self.right - self.left) * i64::from(self.weight)
    }
}

/// The counts at which a dead cell is born, and at which a live one survives.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Thresholds {
    pub birth: Intervals,
    pub survival: Intervals,
}

impl Thresholds {
    /// The thresholds with the opposite outcome at every count from 0 to `most`.
    pub fn inverse(&self, most: i64) -> Thresholds {
        Thresholds { birth: self.birth.complement(most), survival: self.survival.complement(most) }
    }
}

/// A set of counts, as sorted intervals with gaps between them. Every count fits in 32 bits.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Intervals(Vec<RangeInclusive<i64>>);

impl Intervals {
    pub fn iter(&self) -> impl Iterator<Item = RangeInclusive<i64>> + use<'_> {
        self.0.iter().cloned()
    }

    pub fn contains(&self, count: i64) -> bool {
        self.0.iter().any(|interval| interval.contains(&count))
    }

    pub fn shift(&self, by: i64) -> Intervals {
        self.iter().map(|it| it.start() + by..=it.end() + by).collect()
    }

    /// `total` minus each count.
    pub fn mirror(&self, total: i64) -> Intervals {
        self.iter().map(|it| total - it.end()..=total - it.start()).collect()
    }

    pub fn within(&self, limits: RangeInclusive<i64>) -> Intervals {
        self.iter().map(|it| *it.start().max(limits.start())..=*it.end().min(limits.end())).collect()
    }

    fn complement(&self, most: i64) -> Intervals {
        let starts = [0].into_iter().chain(self.iter().map(|it| it.end() + 1));
        let ends = self.iter().map(|it| it.start() - 1).chain([most]);
        starts.zip(ends).map(|(start, end)| start.max(0)..=end.min(most)).collect()
    }
}

impl FromIterator<RangeInclusive<i64>> for Intervals {
    fn from_iter<I: IntoIterator<Item = RangeInclusive<i64>>>(intervals: I) -> Intervals {
        let mut intervals: Vec<_> = intervals.into_iter().filter(|interval| !interval.is_empty()).collect();
        intervals.sort_by_key(|interval| *interval.start());
        intervals.dedup_by(|next, last| {
            let touches = *next.start() <= last.end() + 1;
            if touches {
                *last = *last.start()..=*next.end().max(last.end());
            }
            touches
        });
        Intervals(intervals)
    }
}
