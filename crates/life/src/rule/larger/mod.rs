//! Larger than Life and HROT (higher-range outer-totalistic): rules that count the cells within some range.

pub(super) mod notation;
mod shape;

use gardner_base::Fault;

use self::shape::Shape;
use super::{Automaton, Background, Counts, bad_rule, square};
use crate::grid::{Edges, Grid};
use crate::kernel::{Intervals, Kernel, Range, Segment, Thresholds, Truth};

/// A rule as it was written.
#[derive(Clone, Debug)]
pub(super) struct Larger {
    range: u32,
    states: u16,
    /// Whether the counts include the cell itself. HROT notation does not say, and they do not.
    middle: Option<bool>,
    shape: Shape,
    segments: Vec<Segment>,
    birth: Intervals,
    survival: Intervals,
}

impl Larger {
    /// A rule without birth or survival.
    fn new(range: u32, states: u16, middle: Option<bool>, shape: Shape) -> Larger {
        let (birth, survival) = Default::default();
        Larger { range, states, middle, segments: shape.segments(range), shape, birth, survival }
    }

    /// What the kernel's count for a live cell exceeds the written one by. The kernel always counts the centre.
    fn survival_offset(&self) -> i64 {
        match (&self.shape, self.middle == Some(true)) {
            // Golly adds the middle cell to the weight that it already has.
            (Shape::Letter('G'), true) => -1,
            (shape, counted) => (!shape.is_weighted() && !counted).into(),
        }
    }

    /// The greatest count that the kernel can find.
    fn capacity(&self) -> i64 {
        let heaviest_state =
            self.shape.state_weights().and_then(|weights| weights.into_iter().max()).unwrap_or(1);
        self.segments.iter().map(|segment| segment.total().max(0)).sum::<i64>() * i64::from(heaviest_state)
    }

    /// The greatest count that the notation allows.
    fn greatest_count(&self) -> i64 {
        self.capacity() - self.survival_offset()
    }

    /// The grid that Golly makes of this one: no side is shorter than twice the reach.
    pub fn fit(&self, grid: Grid) -> Result<Grid, Fault> {
        if !matches!(grid.edges, Edges::Dead | Edges::Torus { shift_x: 0, shift_y: 0 }) {
            return Err(bad_rule("a Larger than Life rule runs only on a plane or an unshifted torus"));
        }
        let least = if grid.is_bounded() { 2 * self.shape.reach(self.range) } else { 0 };
        Ok(Grid { width: grid.width.max(least), height: grid.height.max(least), ..grid })
    }

    pub fn compile(&self, grid: Grid) -> Result<Automaton, Fault> {
        let (mut range, total) = (self.kernel(), self.capacity());
        let written = range.phases[0].clone();
        let fills_space = written.birth.contains(0);
        let emulates = fills_space && self.states == 2;
        if fills_space && !emulates && !grid.is_bounded() {
            return Err(bad_rule(
                "a rule with more than two states can have birth on 0 only on a bounded grid",
            )
            .help("add one such as `:T100,100`"));
        }
        let fits_a_square = range.reach == 1 && !range.triangular && range.state_weights.is_none();
        if fits_a_square && (!fills_space || emulates && !self.shape.is_weighted()) {
            return square::compile(self.spelling(), truth(&range), Some(self.states));
        }
        let mut background = Background::Dead;
        if emulates {
            // As for range 1, a pattern holds the cells that differ from the background.
            let mirrored =
                Thresholds { birth: written.survival.mirror(total), survival: written.birth.mirror(total) };
            (background, range.phases) = match written.survival.contains(total) {
                true => (Background::Alive, [mirrored.inverse(total), mirrored.inverse(total)]),
                false => (Background::Flashing, [written.inverse(total), mirrored]),
            };
        }
        let counts = (!self.shape.is_weighted()).then(|| {
            let listed = |counts: &Intervals| {
                counts.within(0..=total - 1).iter().flatten().map(|it| it as u32).collect()
            };
            Counts { birth: listed(&written.birth), survival: listed(&written.survival.shift(-1)) }
        });
        Ok(Automaton { background, counts, ..Automaton::new(self.spelling(), Kernel::Range(range)) })
    }

    /// The kernel of the rule as it was written.
    fn kernel(&self) -> Range {
        let total: i64 = self.segments.iter().map(Segment::total).sum();
        let (mut birth, mut survival) = (self.birth.clone(), self.survival.shift(self.survival_offset()));
        let mut state_weights = self.shape.state_weights();
        if let Some(weights) = &mut state_weights {
            // Empty space must count for nothing, so its weight moves into the thresholds.
            let empty = weights[0];
            weights.iter_mut().for_each(|weight| *weight -= empty);
            [birth, survival] = [birth, survival].map(|counts| counts.shift(-i64::from(empty) * total));
        } else if !self.shape.is_weighted() {
            (birth, survival) = (birth.within(0..=total - 1), survival.within(1..=total));
        }
        let thresholds = Thresholds { birth, survival };
        Range {
            reach: self.shape.reach(self.range).into(),
            segments: self.segments.clone(),
            triangular: self.shape.is_triangular(),
            state_weights,
            phases: [thresholds.clone(), thresholds],
            states: self.states,
        }
    }

    /// The same rule in terms that Golly runs correctly. With `M1` it refuses survival on 0, and gets birth on 0 wrong.
    fn as_golly_reads(&self) -> Larger {
        let is_emulated = self.birth.contains(0) && self.states == 2;
        if self.middle != Some(true) || !is_emulated && !self.survival.contains(0) {
            return self.clone();
        }
        let plain = Larger { middle: Some(false), ..self.clone() };
        let (offset, most) = (self.survival_offset() - plain.survival_offset(), plain.greatest_count());
        let survival = self.survival.shift(offset).within(0..=most);
        if offset < 0 && !is_emulated && survival.contains(0) {
            return Larger { survival: survival.shift(-offset), ..self.clone() };
        }
        Larger { birth: self.birth.within(0..=most), survival, ..plain }
    }

    /// MCell's notation if the rule was written in it or needs nothing more, and otherwise HROT.
    fn spelling(&self) -> String {
        let Larger { range, shape, birth, survival, middle, .. } = &self.as_golly_reads();
        let states = if self.states == 2 { 0 } else { self.states };
        let is_classic = middle.is_some() || matches!(shape, Shape::Letter('M' | 'N' | 'C'));
        if is_classic && birth.iter().count() == 1 && survival.iter().count() == 1 {
            let limits = |counts: &Intervals| {
                counts.iter().map(|it| format!("{}..{}", it.start(), it.end())).collect()
            };
            let (middle, limits): (u8, [String; 2]) =
                (middle.unwrap_or(false).into(), [survival, birth].map(limits));
            return format!("R{range},C{states},M{middle},S{},B{},{shape}", limits[0], limits[1]);
        }
        let list = |counts: &Intervals| {
            let item =
                |(first, last)| if first == last { format!("{first}") } else { format!("{first}-{last}") };
            counts.iter().map(|interval| item(interval.into_inner())).collect::<Vec<_>>().join(",")
        };
        let shape = if *shape == Shape::MOORE { String::new() } else { format!(",{shape}") };
        format!("R{range},C{states},S{},B{}{shape}", list(survival), list(birth))
    }
}

/// A rule of range 1 as a truth table, which runs faster.
fn truth(range: &Range) -> Truth {
    let Thresholds { birth, survival } = &range.phases[0];
    Truth::from_fn(|square| {
        let is_alive = |dx: i32, dy: i32| square >> (4 - 3 * dy - dx) & 1 == 1;
        let count =
            range.cells().filter(|&(dx, dy, _)| is_alive(dx, dy)).map(|(.., weight)| i64::from(weight)).sum();
        if is_alive(0, 0) { survival } else { birth }.contains(count)
    })
}
