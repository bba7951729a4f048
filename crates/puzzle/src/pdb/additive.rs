//! The additive heuristic: the sum of a partition's tables, for both a position and its mirror image.

use std::sync::Arc;

use gardner_base::{Budget, Stop};

use super::order::Orders;
use super::partition::{MAX_CELLS, MAX_GROUPS};
use super::placement::Layout;
use super::sets::{CellSet, binomial, members};
use super::table::{Entry, Pdb, Reader};
use super::{Cache, GoalShape, Partition};
use crate::heuristic::Heuristic;
use crate::position::Position;
use crate::symmetry::Symmetry;

/// The tables of a partition.
pub(crate) struct AdditivePdb {
    goal_shape: GoalShape,
    tables: Vec<Arc<Pdb>>,
}

impl AdditivePdb {
    /// Takes each table from those already built or from the cache, or else builds it.
    pub fn new(
        partition: &Partition,
        built: Option<&AdditivePdb>,
        cache: &Cache,
        budget: &Budget,
    ) -> Result<AdditivePdb, Stop> {
        let goal_shape = partition.goal_shape;
        let mut tables: Vec<Arc<Pdb>> = Vec::new();
        for &group in &partition.groups {
            let tiles = group.count_ones() as usize;
            let table = match built.and_then(|others| others.find(group)) {
                Some(table) => table.clone(),
                None => {
                    let known = tables.iter().chain(built.into_iter().flat_map(|others| &others.tables));
                    let shared =
                        known.map(|table| &table.layout).find(|layout| layout.tiles == tiles).cloned();
                    let layout = shared.unwrap_or_else(|| Arc::new(Layout::new(goal_shape.shape, tiles)));
                    Arc::new(Pdb::new(goal_shape, group, layout, cache, budget)?)
                }
            };
            tables.push(table);
        }
        Ok(AdditivePdb { goal_shape, tables })
    }

    /// About how many nodes could be searched in the time it takes to get the tables not yet built.
    pub fn cost(partition: &Partition, built: Option<&AdditivePdb>, cache: &Cache) -> u64 {
        let wanted =
            partition.groups.iter().filter(|&&group| built.is_none_or(|tables| tables.find(group).is_none()));
        let cost = |&group: &CellSet| {
            let tiles = group.count_ones() as usize;
            let sets = binomial(partition.goal_shape.shape.cells(), tiles) as u64;
            let words = sets * Orders::words(tiles) as u64;
            // Loading is priced low: a large table in the cache shows that boards come here by the hundred.
            if cache.has(partition.goal_shape, group) { words / 100 } else { 500 + 4 * sets + 4 * words }
        };
        wanted.map(cost).sum()
    }

    fn find(&self, group: CellSet) -> Option<&Arc<Pdb>> {
        self.tables.iter().find(|table| table.group == group)
    }
}

pub(crate) struct PdbHeuristic<'a> {
    tables: &'a AdditivePdb,
    /// By group, padded to a length that needs no bounds check.
    readers: [Reader<'a>; MAX_GROUPS.next_power_of_two()],
    /// Two ways to lay the board's cells on the goal shape; the same, if the goal has no mirror symmetry.
    views: [[u8; MAX_CELLS]; 2],
}

/// What the tables say about a position, in each view.
#[derive(Clone, Default)]
pub(crate) struct PdbState {
    entries: [[Entry; MAX_GROUPS]; 2],
    sums: [u16; 2],
}

/// What a slide does in one view.
pub(crate) struct Change {
    entry: Entry,
    /// The entry's slot at first, then its index in the table, and then its bit.
    place: u32,
    group: u16,
    /// The sum of the other groups' entries.
    others: u16,
}

impl Change {
    pub fn sum(&self) -> u16 {
        self.others + self.entry.moves
    }
}

impl PdbHeuristic<'_> {
    pub fn new<'a>(tables: &'a AdditivePdb, position: &Position) -> PdbHeuristic<'a> {
        let shape = position.shape;
        let view =
            |symmetry: Symmetry| std::array::from_fn(|cell| symmetry.cell(shape, cell % shape.cells()) as u8);
        let mut fitting = Symmetry::all().filter(|&symmetry| {
            GoalShape { shape, home: position.blank_home() }.turned(symmetry) == tables.goal_shape
        });
        let first = fitting.next().expect("the tables are for the position's goal shape");
        let readers = std::array::from_fn(|group| {
            tables.tables.get(group).map(|table| table.reader()).unwrap_or_default()
        });
        PdbHeuristic { tables, readers, views: [view(first), view(fitting.last().unwrap_or(first))] }
    }

    #[inline(always)]
    fn change(&self, state: &PdbState, side: usize, from: usize, to: usize) -> Change {
        let (view, entries) = (&self.views[side], &state.entries[side]);
        let (from, to) = (usize::from(view[from]), usize::from(view[to]));
        let group: usize =
            (1..MAX_GROUPS).map(|group| group * (entries[group].occupied >> from & 1) as usize).sum();
        let (entry, slot) = self.tables.tables[group].slide(entries[group], from, to);
        Change { entry, place: slot as u32, group: group as u16, others: state.sums[side] - entry.moves }
    }
}

impl Heuristic for PdbHeuristic<'_> {
    type State = PdbState;
    type Probe = [Change; 2];

    const BATCH: usize = 40;

    fn start(&self, position: &Position) -> (PdbState, usize) {
        let mut state = PdbState::default();
        for (side, view) in self.views.iter().enumerate() {
            let image = |cell: usize| usize::from(view[cell]);
            let mut cell_of = [0; MAX_CELLS];
            position.tiles().for_each(|(cell, home)| cell_of[image(home)] = image(cell));
            for (entry, table) in state.entries[side].iter_mut().zip(&self.tables.tables) {
                let cells = members(table.group).map(|home| cell_of[home]);
                *entry = table.entry(cells, image(position.blank), self.tables.goal_shape);
                state.sums[side] += entry.moves;
            }
        }
        let bound = state.sums[0].max(state.sums[1]);
        (state, bound.into())
    }

    #[inline]
    fn probe(&self, state: &PdbState, from: usize, to: usize) -> [Change; 2] {
        [self.change(state, 0, from, to), self.change(state, 1, from, to)]
    }

    /// Each loop is short and has one read that may miss the cache, so the processor runs many at once.
    fn look_up(&self, probes: &mut [[Change; 2]]) {
        let reader = |change: &Change| &self.readers[usize::from(change.group) % self.readers.len()];
        for change in probes.as_flattened_mut() {
            change.place = reader(change).index(change.place as usize, change.entry.order) as u32;
        }
        for change in probes.as_flattened_mut() {
            change.place = reader(change).bit(change.place as usize).into();
        }
        probes.as_flattened_mut().iter_mut().for_each(|change| change.entry.settle(change.place as u16));
    }

    #[inline]
    fn bound(&self, [direct, mirrored]: &[Change; 2]) -> usize {
        direct.sum().max(mirrored.sum()).into()
    }

    #[inline]
    fn apply(&self, state: &PdbState, probe: &[Change; 2]) -> PdbState {
        let mut entries = state.entries;
        for (entries, change) in entries.iter_mut().zip(probe) {
            entries[usize::from(change.group)] = change.entry;
        }
        PdbState { entries, sums: [probe[0].sum(), probe[1].sum()] }
    }
}
