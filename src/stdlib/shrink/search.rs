//! The search for a simplest value: passes that each try one kind of step, from the cheapest to the dearest.
//!
//! Every step leaves fewer parts, or as many with numbers nearer to 0, so the search ends.

use std::collections::BTreeMap;

use dashu_int::ops::{BitTest, Gcd, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::Property;
use super::tree::{Kind, Meaning, Part, Path};
use crate::source::Result;

/// The largest stride by which a number is lowered, to keep its remainder or its last digit.
const MAX_STRIDE: u8 = 16;

/// The most parts of a value on which every deletion is tried together with every other small step.
const SMALL: usize = 40;

/// How far each of some numbers moves towards 0 in one step, by its place in [`Part::numbers`].
type Direction = BTreeMap<usize, UBig>;

struct Search<'a, 'b> {
    best: Part,
    property: Property<'a, 'b>,
}

/// A simplest form of `start`, of which the property is true.
pub(super) fn simplest(start: Part, property: Property<'_, '_>) -> Result<Part> {
    let mut search = Search { best: start, property };
    let passes = [
        Search::take_common_steps,
        Search::move_on_boards,
        Search::join_neighbours_everywhere,
        Search::lower_together,
        Search::lower_by_strides,
        Search::delete_and_adjust,
        Search::lower_pairs,
    ];
    loop {
        let before = search.best.clone();
        for pass in passes {
            pass(&mut search)?;
            if search.best != before {
                break;
            }
        }
        if search.best == before {
            return Ok(before);
        }
        search.repeat_progress(&before)?;
    }
}

impl Search<'_, '_> {
    /// Takes a simpler candidate if the property is true of it.
    fn attempt(&mut self, candidate: Part) -> Result<bool> {
        let holds = self.property.holds(&candidate)?;
        if holds {
            self.best = candidate;
        }
        Ok(holds)
    }

    fn take_common_steps(&mut self) -> Result<()> {
        let zeroed = self.best.renumbered(|_, number| *number = IBig::ZERO);
        if zeroed != self.best {
            self.attempt(zeroed)?;
        }
        self.each_group(&mut Vec::new(), Self::delete_columns)?;
        self.each_group(&mut Vec::new(), Self::delete_items)?;
        self.scale_down()?;
        self.lower_each()
    }

    fn length(&self, path: &[usize]) -> usize {
        self.best.at(path).items().len()
    }

    /// Runs a pass on each group whose items can be deleted, the outer ones first.
    fn each_group(&mut self, path: &mut Path, pass: fn(&mut Self, &[usize]) -> Result<()>) -> Result<()> {
        if matches!(self.best.at(path), Part::Group(kind, _) if kind.is_variable()) {
            pass(self, path)?;
        }
        for index in 0..self.length(path) {
            path.push(index);
            self.each_group(path, pass)?;
            path.pop();
        }
        Ok(())
    }

    /// Deletes all the items, then halves, quarters and so on, from the last to the first.
    fn delete_items(&mut self, path: &[usize]) -> Result<()> {
        let mut size = self.length(path);
        while size > 0 {
            let (mut end, mut has_failed) = (self.length(path), false);
            while end > 0 {
                let (start, items) = (end.saturating_sub(size), self.best.at(path).items());
                // Deleting either of two equal neighbouring spans gives the same value.
                if has_failed && items[end..].starts_with(&items[start..end]) && items.len() > SMALL {
                    end = start;
                    continue;
                }
                let is_gone = self.attempt(self.best.edited(path, |items| drop(items.drain(start..end))))?;
                has_failed = !is_gone;
                // In a short group, a span is tried at every offset.
                end = if is_gone || self.length(path) > SMALL || size > 4 { start } else { end - 1 };
            }
            size = if size <= 4 { size - 1 } else { size.div_ceil(2) }.min(self.length(path));
        }
        Ok(())
    }

    /// Deletes columns of a grid, which may have to stay a rectangle. A square first loses the same rows too.
    fn delete_columns(&mut self, path: &[usize]) -> Result<()> {
        let mut size = grid_width(self.best.at(path)) / 2;
        while size > 0 {
            for start in (0..grid_width(self.best.at(path))).step_by(size).rev() {
                let width = grid_width(self.best.at(path));
                let span = start..width.min(start + size);
                let narrower = self.best.edited(path, |rows| {
                    for row in rows {
                        *row = row.edited(&[], |cells| drop(cells.drain(span.clone())));
                    }
                });
                let is_square = self.length(path) == width;
                if !is_square || !self.attempt(narrower.edited(path, |rows| drop(rows.drain(span))))? {
                    self.attempt(narrower)?;
                }
                if grid_width(self.best.at(path)) < 2 {
                    return Ok(());
                }
            }
            size /= 2;
        }
        Ok(())
    }

    fn join_neighbours_everywhere(&mut self) -> Result<()> {
        self.each_group(&mut Vec::new(), Self::join_neighbours)
    }

    /// Replaces two neighbouring lists with one, and two numbers with their sum.
    fn join_neighbours(&mut self, path: &[usize]) -> Result<()> {
        for second in (1..self.length(path)).rev() {
            for joined in joins(&self.best.at(path).items()[second - 1..=second]) {
                let candidate =
                    self.best.edited(path, |items| drop(items.splice(second - 1..=second, [joined])));
                if self.attempt(candidate)? {
                    break;
                }
            }
        }
        Ok(())
    }

    fn move_on_boards(&mut self) -> Result<()> {
        for path in self.best.groups(|kind| matches!(kind, Kind::Board(_))) {
            for moves in self.property.table.nearer_boards(self.best.at(&path), self.property.cx)? {
                if self.attempt(self.best.edited(&path, |items| *items = moves))? {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Halves all the numbers as often as possible.
    fn scale_down(&mut self) -> Result<()> {
        let mut shift =
            self.best.numbers().iter().map(|number| number.unsigned_abs().bit_len()).max().unwrap_or(0);
        while shift > 0 {
            // Rounding away from 0 lets no number vanish.
            let scaled = self.best.renumbered(|_, number| {
                let size = ((&*number).unsigned_abs() + (UBig::ONE << shift) - 1u8) >> shift;
                *number = IBig::from_parts(number.sign(), size);
            });
            if scaled == self.best || !self.attempt(scaled)? {
                shift /= 2;
            }
        }
        Ok(())
    }

    fn lower_each(&mut self) -> Result<()> {
        for (place, _) in self.nonzero() {
            self.descend(&Direction::from([(place, UBig::ONE)]))?;
        }
        Ok(())
    }

    /// Lowers all numbers in proportion or by the same amount, and then each set of equal ones.
    fn lower_together(&mut self) -> Result<()> {
        let numbers = self.nonzero();
        let divisor = numbers.values().cloned().reduce(|a, b| a.gcd(b)).unwrap_or(UBig::ONE);
        self.follow(&numbers.iter().map(|(&place, size)| (place, size / &divisor)).collect())?;
        self.follow(&numbers.keys().map(|&place| (place, UBig::ONE)).collect())?;
        let mut equals: BTreeMap<UBig, Direction> = BTreeMap::new();
        for (place, size) in self.nonzero() {
            equals.entry(size).or_default().insert(place, UBig::ONE);
        }
        equals.values().try_for_each(|direction| self.descend(direction))
    }

    fn lower_by_strides(&mut self) -> Result<()> {
        for (place, _) in self.nonzero() {
            for stride in 2..=MAX_STRIDE {
                self.follow(&Direction::from([(place, stride.into())]))?;
            }
        }
        Ok(())
    }

    fn lower_pairs(&mut self) -> Result<()> {
        let places: Vec<usize> = self.nonzero().into_keys().collect();
        for (index, &first) in places.iter().enumerate() {
            for &second in &places[index + 1..] {
                self.follow(&Direction::from([(first, UBig::ONE), (second, UBig::ONE)]))?;
            }
        }
        Ok(())
    }

    /// Deletes an item together with another, or while a number moves by 1, as a count of the items would.
    fn delete_and_adjust(&mut self) -> Result<()> {
        if self.best.size() > SMALL {
            return Ok(());
        }
        for shorter in deletions(&self.best) {
            let nudged = |target: usize, by: i8| {
                shorter
                    .renumbered(|place, number| *number -= number.signum() * by * u8::from(place == target))
            };
            let nudges = (0..shorter.numbers().len()).flat_map(|place| [nudged(place, 1), nudged(place, -1)]);
            for candidate in deletions(&shorter).into_iter().chain(nudges) {
                if self.attempt(candidate)? {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Goes on as the last round went. Numbers that must stay near each other would otherwise creep down in turns.
    fn repeat_progress(&mut self, before: &Part) -> Result<()> {
        if before.size() != self.best.size() {
            return Ok(());
        }
        let changes = before.numbers().into_iter().zip(self.best.numbers()).map(|(old, new)| old - new);
        self.follow(
            &changes.map(UnsignedAbs::unsigned_abs).enumerate().filter(|(_, by)| !by.is_zero()).collect(),
        )
    }

    /// The size of each number that is not 0.
    fn nonzero(&self) -> Direction {
        let sizes = self.best.numbers().into_iter().map(UnsignedAbs::unsigned_abs);
        sizes.enumerate().filter(|(_, size)| !size.is_zero()).collect()
    }

    /// Descends in a direction, if its first step keeps the property.
    fn follow(&mut self, direction: &Direction) -> Result<()> {
        if !self.room(direction).is_zero() && self.attempt(moved(&self.best, direction, &UBig::ONE))? {
            self.descend(direction)?;
        }
        Ok(())
    }

    /// Takes as many steps as it can: it doubles the steps that are left from 0 until that works, and then bisects.
    fn descend(&mut self, direction: &Direction) -> Result<()> {
        let (start, room) = (self.best.clone(), self.room(direction));
        // Leaving `high` steps works, and the search is among `low..high`.
        let (mut low, mut high) = (UBig::ZERO, room.clone());
        while low < high {
            let doubled = if low.bit_len() <= 2 { low.clone() } else { &low << 1 };
            let left = doubled.min((&low + &high) >> 1);
            if self.attempt(moved(&start, direction, &(&room - &left)))? {
                high = left;
            } else {
                low = left + 1u8;
            }
        }
        Ok(())
    }

    /// How many steps can be taken before a number would pass 0.
    fn room(&self, direction: &Direction) -> UBig {
        let numbers = self.best.numbers();
        let steps = direction.iter().map(|(&place, step)| (&numbers[place]).unsigned_abs() / step);
        steps.min().unwrap_or_default()
    }
}

fn moved(start: &Part, direction: &Direction, steps: &UBig) -> Part {
    start.renumbered(|place, number| {
        if let Some(step) = direction.get(&place) {
            *number -= IBig::from_parts(number.sign(), step * steps);
        }
    })
}

/// The length of the rows, if a part is several lists or strings of one length. Otherwise 0.
fn grid_width(part: &Part) -> usize {
    let Part::Group(Kind::List, rows) = part else { return 0 };
    let width = rows.get(1).map_or(0, |row| row.items().len());
    let is_row =
        |row: &Part| matches!(row, Part::Group(Kind::List | Kind::Text, cells) if cells.len() == width);
    if rows.iter().all(is_row) { width } else { 0 }
}

/// The parts that could stand for two neighbours.
fn joins(neighbours: &[Part]) -> Vec<Part> {
    let is_nothing = |part: &Part| match part {
        Part::Number(_, number) => number.is_zero(),
        _ => part.items().is_empty(),
    };
    match neighbours {
        // That would only delete it.
        _ if neighbours.iter().any(is_nothing) => Vec::new(),
        [Part::Group(Kind::List, a), Part::Group(Kind::List, b)] => {
            vec![Part::Group(Kind::List, [&a[..], b].concat())]
        }
        [Part::Number(first, a), Part::Number(second, b)]
            if ![first, second].contains(&&Meaning::Boolean) =>
        {
            vec![Part::Number(*first, a + b), Part::Number(*second, a + b)]
        }
        _ => Vec::new(),
    }
}

/// Every way to delete one item.
fn deletions(root: &Part) -> Vec<Part> {
    let of_group = |path: Path| {
        (0..root.at(&path).items().len())
            .map(move |index| root.edited(&path, |items| drop(items.remove(index))))
    };
    root.groups(Kind::is_variable).into_iter().flat_map(of_group).collect()
}
