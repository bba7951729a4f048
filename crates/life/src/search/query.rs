//! What to search for, the order in which to decide the cells, and which solutions can be skipped as copies.

use super::symmetry::SearchSymmetry;
use crate::Orientation;
use crate::flat::{Point, Rect};
use crate::symmetry::{Symmetry, transform};

/// A pattern that stays in a box for a period, and has then moved by `shift`.
#[derive(Clone, Debug)]
pub struct Query {
    /// The columns of the box.
    pub width: i64,
    /// The rows of the box.
    pub height: i64,
    /// The generations after which the pattern repeats.
    pub period: i64,
    /// How far it has moved by then.
    pub shift: Point,
    /// About the centre of the box, which must be square if the symmetry needs that.
    pub symmetry: SearchSymmetry,
    /// A bound on the smallest phase.
    pub max_population: Option<u64>,
    /// Cells of the box that are alive in generation 0.
    pub on: Vec<Point>,
    /// Cells that are dead in generation 0.
    pub off: Vec<Point>,
    /// How many such patterns to find.
    pub wanted: Wanted,
}

/// Which of the patterns that answer a query to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    /// The first, without any objects that it does not need.
    One,
    /// The first for each apgcode.
    Distinct,
    /// Each one, in every position, phase and orientation.
    All,
}

impl Query {
    pub(super) fn area(&self) -> Rect {
        Rect::new((0, 0), self.width, self.height)
    }

    /// False if the movement is faster than light, longer than the box or against the symmetry.
    pub(super) fn is_feasible(&self) -> bool {
        let fits = |distance: i64, side: i64| distance.unsigned_abs() <= side.min(self.period).unsigned_abs();
        fits(self.shift.0, self.width)
            && fits(self.shift.1, self.height)
            && self.symmetry.allows(self.width, self.period, self.shift)
    }

    pub(super) fn is_inside(&self, (x, y): Point) -> bool {
        (0..self.width).contains(&x) && (0..self.height).contains(&y)
    }

    /// The generations that are not mirror images of earlier ones.
    pub(super) fn generations(&self) -> i64 {
        if self.symmetry == SearchSymmetry::Glide { self.period / 2 } else { self.period }
    }

    /// The cells of the same generation that the symmetry makes equal to one, with repeats.
    pub(super) fn images(&self, (x, y): Point) -> impl Iterator<Item = Point> {
        let (right, bottom) = (self.width - 1, self.height - 1);
        self.symmetry.of_each_phase().orientations().map(move |orientation| {
            let (x, y) = transform(orientation, (2 * x - right, 2 * y - bottom));
            ((x + right) / 2, (y + bottom) / 2)
        })
    }

    /// The cell that a glide makes equal to one, half a period later or earlier. It may be outside the box.
    pub(super) fn glide_image(&self, (x, y): Point, time: i64) -> Option<(Point, i64)> {
        let sign = if time < self.period / 2 { 1 } else { -1 };
        let image = ((self.width - 1 - x, y + sign * self.shift.1 / 2), time + sign * self.period / 2);
        (self.symmetry == SearchSymmetry::Glide).then_some(image)
    }

    /// Whether the symmetry lets a cell of the box be alive.
    pub(super) fn may_live(&self, cell: Point, time: i64) -> bool {
        !(self.symmetry == SearchSymmetry::Gutter && cell.0 == self.width / 2)
            && self.glide_image(cell, time).is_none_or(|(image, _)| self.is_inside(image))
    }

    /// Whether to go column by column. Short lines meet their contradictions sooner than long ones.
    fn by_columns(&self) -> bool {
        let [mirrors_x, mirrors_y] =
            [Orientation::FLIP_X, Orientation::FLIP_Y].map(|flip| self.symmetry.of_rule().has(flip));
        let free = |side: i64, mirrored: bool| if mirrored { (side + 1) / 2 } else { side };
        (free(self.width, mirrors_x), self.shift.0.abs(), mirrors_y)
            > (free(self.height, mirrors_y), self.shift.1.abs(), mirrors_x)
    }

    /// Two figures for x and y, with the one for the axis that the search advances along first.
    fn along_first(&self, (x, y): Point) -> Point {
        if self.by_columns() { (x, y) } else { (y, x) }
    }

    /// The line that a cell is in, and its place in that line. Both count from the edges that the pattern moves to.
    fn line_and_place(&self, (x, y): Point) -> Point {
        let from_front = |at: i64, side: i64, shift: i64| if shift > 0 { side - 1 - at } else { at };
        self.along_first((from_front(x, self.width, self.shift.0), from_front(y, self.height, self.shift.1)))
    }

    /// Sorts cells line by line through all generations, in a frame that moves with the pattern.
    ///
    /// Known cells are where contradictions are met soonest. So a still life is completed outwards from their middle,
    /// and any other search starts at the end that is nearer to them.
    pub(super) fn order(&self) -> impl Fn(Point, i64) -> [i64; 3] {
        let (forwards, sideways) = self.along_first((self.shift.0.abs(), self.shift.1.abs()));
        let mean = |along: fn(&Point) -> i64| {
            self.on.iter().map(along).sum::<i64>().checked_div(self.on.len() as i64)
        };
        let middle = mean(|cell| cell.0).zip(mean(|cell| cell.1));
        let (lines, _) = self.along_first((self.width, self.height));
        let sign = if middle.is_some_and(|cell| 2 * self.line_and_place(cell).0 > lines) { -1 } else { 1 };
        let is_still = self.period == 1 && self.shift == (0, 0);
        move |cell, time| {
            let (line, place) = self.line_and_place(cell);
            match middle.filter(|_| is_still) {
                Some((x, y)) => [(cell.0 - x).pow(2) + (cell.1 - y).pow(2), line, place],
                None => [
                    sign * (line * self.period + time * forwards),
                    place * self.period + time * sideways,
                    time,
                ],
            }
        }
    }

    /// Cells, with their generations, of which one may be assumed to be alive.
    ///
    /// Any solution can be shifted, advanced or reflected until it touches the first line, so one that does not is a
    /// copy of one that does. Where that argument fails, this is the whole of generation 0.
    pub(super) fn front(&self, rule_symmetry: Symmetry) -> Vec<(Point, i64)> {
        let (forwards, sideways) = self.along_first((self.shift.0.abs(), self.shift.1.abs()));
        let (_, length) = self.along_first((self.width, self.height));
        let (along, mirror) =
            if self.by_columns() { ((1, 0), Orientation::FLIP_Y) } else { ((0, 1), Orientation::FLIP_X) };
        let diagonal =
            Orientation::ALL.into_iter().find(|&it| it.transpose && transform(it, self.shift) == self.shift);
        let can_transpose = self.width == self.height && diagonal.is_some_and(|it| rule_symmetry.has(it));
        let (lines, generations) =
            if self.wanted == Wanted::All || !(self.on.is_empty() && self.off.is_empty()) {
                (i64::MAX, 1)
            } else if forwards > 0 && (sideways == 0 || can_transpose) {
                // Advance it until the generation after the last would leave the box.
                (forwards, 1)
            } else if self.symmetry.of_rule().allows(along) {
                // Shift it to the edge. Any phase of an oscillator can be the first.
                (1, if self.shift == (0, 0) { 1 } else { self.period })
            } else {
                (i64::MAX, 1)
            };
        let can_mirror = lines != i64::MAX && sideways == 0 && rule_symmetry.has(mirror);
        let places = if can_mirror { (length + 1) / 2 } else { length };
        let is_front = |&cell: &Point| {
            let (line, place) = self.line_and_place(cell);
            line < lines && place < places
        };
        (self.area().squares(1).filter(is_front))
            .flat_map(|cell| (0..generations).map(move |time| (cell, time)))
            .collect()
    }
}
