//! Guides a search by the sum of a partition's tables, read both directly and in a mirror.

use std::sync::Arc;

use super::partition::{MAX_CELLS, MAX_GROUPS};
use super::placement::Layout;
use super::sets::{Cells, members};
use super::table::{Entry, Reader, Table};
use super::{Cache, Frame, Partition};
use crate::Budget;
use crate::budget::Stop;
use crate::puzzle::position::Position;
use crate::puzzle::search::Guide;
use crate::puzzle::symmetry::Symmetry;

/// The tables of a partition.
pub(in crate::puzzle) struct Tables {
    frame: Frame,
    tables: Vec<Arc<Table>>,
}

impl Tables {
    /// Takes each table from those at hand or from the cache, or else builds it.
    pub fn new(
        partition: &Partition,
        at_hand: Option<&Tables>,
        cache: &Cache,
        budget: &Budget,
    ) -> Result<Tables, Stop> {
        let frame = partition.frame;
        let mut tables: Vec<Arc<Table>> = Vec::new();
        for &group in &partition.groups {
            let tiles = group.count_ones() as usize;
            let table = match at_hand.and_then(|others| others.find(group)) {
                Some(table) => table.clone(),
                None => {
                    let known = tables.iter().chain(at_hand.into_iter().flat_map(|others| &others.tables));
                    let shared =
                        known.map(|table| &table.layout).find(|layout| layout.tiles == tiles).cloned();
                    let layout = shared.unwrap_or_else(|| Arc::new(Layout::new(frame.shape, tiles)));
                    Arc::new(Table::new(frame, group, layout, cache, budget)?)
                }
            };
            tables.push(table);
        }
        Ok(Tables { frame, tables })
    }

    pub(super) fn find(&self, group: Cells) -> Option<&Arc<Table>> {
        self.tables.iter().find(|table| table.group == group)
    }
}

pub(in crate::puzzle) struct TableGuide<'a> {
    tables: &'a Tables,
    /// By group, padded to a length that needs no bounds check.
    readers: [Reader<'a>; MAX_GROUPS.next_power_of_two()],
    /// Two ways to lay the board's cells on the frame; the same, if the goal has no mirror symmetry.
    views: [[u8; MAX_CELLS]; 2],
}

/// What the tables say about a position, in each view.
#[derive(Clone, Default)]
pub(in crate::puzzle) struct Reading {
    entries: [[Entry; MAX_GROUPS]; 2],
    sums: [u16; 2],
}

/// What a slide does in one view.
pub(in crate::puzzle) struct Change {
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

impl TableGuide<'_> {
    pub fn new<'a>(tables: &'a Tables, position: &Position) -> TableGuide<'a> {
        let shape = position.shape;
        let view =
            |symmetry: Symmetry| std::array::from_fn(|cell| symmetry.cell(shape, cell % shape.cells()) as u8);
        let mut fitting = Symmetry::all().filter(|&symmetry| {
            Frame { shape, home: position.blank_home() }.turned(symmetry) == tables.frame
        });
        let first = fitting.next().expect("the tables are for the position's frame");
        let readers = std::array::from_fn(|group| {
            tables.tables.get(group).map(|table| table.reader()).unwrap_or_default()
        });
        TableGuide { tables, readers, views: [view(first), view(fitting.last().unwrap_or(first))] }
    }

    #[inline(always)]
    fn change(&self, reading: &Reading, side: usize, from: usize, to: usize) -> Change {
        let (view, entries) = (&self.views[side], &reading.entries[side]);
        let (from, to) = (usize::from(view[from]), usize::from(view[to]));
        let group: usize =
            (1..MAX_GROUPS).map(|group| group * (entries[group].occupied >> from & 1) as usize).sum();
        let (entry, slot) = self.tables.tables[group].slide(entries[group], from, to);
        Change { entry, place: slot as u32, group: group as u16, others: reading.sums[side] - entry.moves }
    }
}

impl Guide for TableGuide<'_> {
    type State = Reading;
    type Probe = [Change; 2];

    const BATCH: usize = 40;

    fn start(&self, position: &Position) -> (Reading, usize) {
        let mut reading = Reading::default();
        for (side, view) in self.views.iter().enumerate() {
            let image = |cell: usize| usize::from(view[cell]);
            let mut whereabouts = [0; MAX_CELLS];
            position.tiles().for_each(|(cell, home)| whereabouts[image(home)] = image(cell));
            for (entry, table) in reading.entries[side].iter_mut().zip(&self.tables.tables) {
                let cells = members(table.group).map(|home| whereabouts[home]);
                *entry = table.entry(cells, image(position.blank), self.tables.frame);
                reading.sums[side] += entry.moves;
            }
        }
        let bound = reading.sums[0].max(reading.sums[1]);
        (reading, bound.into())
    }

    #[inline]
    fn probe(&self, reading: &Reading, from: usize, to: usize) -> [Change; 2] {
        [self.change(reading, 0, from, to), self.change(reading, 1, from, to)]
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
    fn apply(&self, reading: &Reading, probe: &[Change; 2]) -> Reading {
        let mut entries = reading.entries;
        for (entries, change) in entries.iter_mut().zip(probe) {
            entries[usize::from(change.group)] = change.entry;
        }
        Reading { entries, sums: [probe[0].sum(), probe[1].sum()] }
    }
}
