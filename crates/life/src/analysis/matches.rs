//! Finds where one pattern stands, untouched, in another.
//!
//! A copy has only dead cells round it exactly if each of its connected pieces is a whole piece of the pattern. So
//! both are cut into pieces once, and a copy is looked for only where the pattern has the copy's rarest piece.

use dashu_int::IBig;
use foldhash::{HashMap, HashSet};
use gardner_base::{Budget, Fault, Stop};

use super::cells::CellList;
use super::region::{Region, by_first_cell};
use super::subject::{Subject, unsupported};
use crate::flat::Point;
use crate::grid::{Edges, Grid};
use crate::{Builder, Combine, Orientation, Pattern, Run};

/// A copy of one of the shapes that were sought.
pub(super) struct Match {
    /// The index of the first shape that fits.
    pub shape: usize,
    /// How far that shape must be moved.
    pub shift: (IBig, IBig),
}

impl Pattern {
    /// Each shift, row by row, that puts `sought` on the same cells here, with no others next to them.
    pub fn matches(&self, sought: &Pattern, budget: &Budget) -> Result<Vec<(IBig, IBig)>, Fault> {
        let found = self.find("matches", &[Subject::new(sought, budget)?.pattern], budget)?;
        Ok(found.into_iter().map(|it| it.shift).collect())
    }

    /// Each copy of one of `sought`, in one of `orientations`, that has only dead cells round it.
    ///
    /// The copies are in their places, ordered by first cell.
    pub fn occurrences(
        &self,
        sought: &[Pattern],
        orientations: &[Orientation],
        budget: &Budget,
    ) -> Result<Vec<Pattern>, Fault> {
        let mut shapes = Vec::new();
        for pattern in sought {
            shapes.extend(images(&Subject::new(pattern, budget)?.pattern, orientations, budget)?);
        }
        self.find("occurrences", &shapes, budget)?.iter().map(|it| self.copy(&shapes, it, budget)).collect()
    }

    /// Changes each occurrence of `old` into `new`, turned and moved in the same way.
    ///
    /// Where `old` fits in several of the `orientations`, the first counts.
    pub fn replace(
        &self,
        old: &Pattern,
        new: &Pattern,
        orientations: &[Orientation],
        budget: &Budget,
    ) -> Result<Pattern, Fault> {
        if !new.is_empty() && self.rule().base().as_ref() != Some(new.rule()) {
            self.common_rule(new)?;
        }
        let olds = images(&Subject::new(old, budget)?.pattern, orientations, budget)?;
        let found = self.find("replace", &olds, budget)?;
        let at_every_match = |shapes: &[Pattern]| {
            let (shapes, mut builder) = (listed_runs(shapes, budget)?, Builder::new(budget));
            for Match { shape, shift: (dx, dy) } in &found {
                for run in &shapes[*shape] {
                    builder.far_run(&(&run.x + dx), &(&run.y + dy), &run.len.into(), run.state)?;
                }
            }
            builder.finish(self.rule().clone(), Default::default())
        };
        let rest = self.combine(&at_every_match(&olds)?, Combine::Difference, budget)?;
        let added = at_every_match(&images(new, orientations, budget)?)?;
        added.with_generation(self.generation().clone()).combine(&rest, Combine::Union, budget)
    }

    /// The part of this pattern that is a match.
    pub(super) fn copy(&self, shapes: &[Pattern], found: &Match, budget: &Budget) -> Result<Pattern, Fault> {
        budget.check()?;
        let copy = self.with_cells_of(&shapes[found.shape], &found.shift);
        if !self.rule().is_history() {
            return Ok(copy);
        }
        // Any odd state matches, and each cell keeps its own.
        let mut builder = Builder::new(budget);
        for Run { x, y, len, .. } in copy.runs() {
            for x in (0..len).map(|along| &x + along) {
                builder.far_run(&x, &y, &1u8.into(), self.cell(&x, &y))?;
            }
        }
        Ok(builder
            .finish(self.rule().clone(), Default::default())?
            .with_generation(self.generation().clone()))
    }

    /// The copies of some shapes, ordered by first cell. `question` names the function in a refusal.
    pub(super) fn find(
        &self,
        question: &str,
        shapes: &[Pattern],
        budget: &Budget,
    ) -> Result<Vec<Match>, Fault> {
        if self.rule().grid().edges != Edges::Dead {
            return Err(unsupported(question, self.rule(), "the edges of its grid are joined")
                .help("`under`, given a rule without the `:` part, cuts the grid open"));
        }
        let (within, sought) = (Subject::new(self, budget)?.pattern, Sought::new(shapes, budget)?);
        let mut found = Vec::new();
        for region in Region::all(&within, sought.reach, budget)? {
            for (template, first) in sought.copies(&region.cells, budget)? {
                let (x, y) = region.place(first);
                let shift = (&x - &template.first.0, &y - &template.first.1);
                found.push(((x, y), Match { shape: template.shape, shift }));
            }
        }
        Ok(by_first_cell(found))
    }
}

/// A pattern in some orientations. They are on the plane, so that none can be off the grid.
fn images(pattern: &Pattern, orientations: &[Orientation], budget: &Budget) -> Result<Vec<Pattern>, Fault> {
    let free = pattern.under(pattern.rule().on(Grid::PLANE), budget)?;
    orientations.iter().map(|&orientation| free.orient(orientation, budget)).collect()
}

fn listed_runs(patterns: &[Pattern], budget: &Budget) -> Result<Vec<Vec<Run>>, Stop> {
    patterns.iter().map(|it| it.runs().map(|run| budget.check().map(|()| run)).collect()).collect()
}

/// The different shapes to look for.
#[derive(Default)]
struct Sought {
    templates: Vec<Template>,
    /// A number for each different piece, which has its first cell at (0, 0).
    kinds: HashMap<CellList, usize>,
    /// The greatest width or height of a shape.
    reach: u64,
}

/// A shape as its connected pieces.
struct Template {
    shape: usize,
    /// Where the shape's first cell is.
    first: (IBig, IBig),
    /// The kind of each piece, and how far its first cell is from the shape's.
    pieces: Vec<(usize, Point)>,
}

impl Sought {
    fn new(shapes: &[Pattern], budget: &Budget) -> Result<Sought, Stop> {
        let (mut sought, mut seen) = (Sought::default(), HashSet::default());
        for (shape, pattern) in shapes.iter().enumerate().filter(|(_, pattern)| !pattern.is_empty()) {
            let region = Region::whole(pattern, budget)?;
            let ((x, y), bounds) = (region.cells.first_place(), region.cells.bounds());
            let mut pieces = Vec::new();
            for (piece, at) in region.cells.components(1, budget)?.into_iter().map(from_first_cell) {
                let new_kind = sought.kinds.len();
                pieces.push((*sought.kinds.entry(piece).or_insert(new_kind), (at.0 - x, at.1 - y)));
            }
            if seen.insert(pieces.clone()) {
                sought.reach = sought.reach.max(bounds.width().max(bounds.height()) as u64);
                sought.templates.push(Template { shape, first: region.place((x, y)), pieces });
            }
        }
        Ok(sought)
    }

    /// Each copy among some cells, with the place of its first cell.
    fn copies(&self, cells: &CellList, budget: &Budget) -> Result<Vec<(&Template, Point)>, Stop> {
        let (mut places, mut present) = (vec![Vec::new(); self.kinds.len()], HashSet::default());
        for (piece, at) in cells.components(1, budget)?.into_iter().map(from_first_cell) {
            if let Some(&kind) = self.kinds.get(&piece) {
                places[kind].push(at);
                present.insert((kind, at));
            }
        }
        let mut copies = Vec::new();
        for template in &self.templates {
            let rarest = template.pieces.iter().min_by_key(|&&(kind, _)| places[kind].len());
            let &(kind, offset) = rarest.expect("an empty shape has no template");
            for (x, y) in places[kind].iter().map(|at| (at.0 - offset.0, at.1 - offset.1)) {
                budget.check()?;
                if template.pieces.iter().all(|&(kind, (dx, dy))| present.contains(&(kind, (x + dx, y + dy))))
                {
                    copies.push((template, (x, y)));
                }
            }
        }
        Ok(copies)
    }
}

/// The same shape with its first cell at (0, 0), and where that was.
fn from_first_cell(cells: CellList) -> (CellList, Point) {
    let (x, y) = cells.first_place();
    (cells.shift((-x, -y)), (x, y))
}
