//! The pattern: a set of cells, with a rule and a generation number.

mod algebra;
mod builder;
mod edits;
mod fingerprint;
mod sectors;
mod stepping;
mod storage;
mod surroundings;
#[cfg(test)]
mod tests;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;
use std::sync::Arc;

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};
use gardner_base::{Budget, Code, Fault, Stop};

pub use self::builder::Builder;
use self::edits::Edits;
use self::storage::Storage;
use super::flat::Flat;
use super::tree::Tree;
use super::{Bounds, Rule, Run};

/// Cells on a grid, with the rule that they follow and a generation number. Clones are cheap.
///
/// Two patterns are equal when they have the same rule and the same cells in the same places. Under a
/// rule whose background flashes, their generations must also both be odd or both be even.
///
/// ```
/// use gardner_base::Budget;
/// use gardner_life::Pattern;
///
/// let r_pentomino: Pattern = "b2o$2o$bo!".parse()?;
/// let ash = r_pentomino.advance(1103, &Budget::default())?;
/// assert_eq!(ash.count(), Some(116));
/// assert_eq!(r_pentomino.state(1, 2), 1);
/// # Ok::<(), gardner_base::Fault>(())
/// ```
#[derive(Clone)]
pub struct Pattern(Arc<Parts>);

struct Parts {
    rule: Rule,
    generation: IBig,
    /// The cells, apart from any `edits`. Read them through [`Pattern::storage`].
    base: Storage,
    edits: Option<Box<Edits>>,
    /// The comment lines of the file that the pattern came from. They last until its shape changes.
    comments: Option<Arc<str>>,
}

impl Pattern {
    /// Whether two patterns are one allocation, so that changing either would first copy it.
    pub fn is_same(&self, other: &Pattern) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// The pattern without cells, at generation 0.
    pub fn empty(rule: Rule) -> Pattern {
        Pattern::from_flat(rule, IBig::ZERO, (IBig::ZERO, IBig::ZERO), Flat::default())
    }

    /// The rule that the cells follow.
    pub fn rule(&self) -> &Rule {
        &self.0.rule
    }

    /// Whether every cell is in state 0.
    pub fn is_empty(&self) -> bool {
        self.population().is_zero()
    }

    /// The number of cells in any state but 0, unless it is too large for the type.
    #[doc(alias = "population")]
    pub fn count(&self) -> Option<u128> {
        self.population().try_into().ok()
    }

    /// The state of a cell, with x to the right and y down.
    pub fn state(&self, x: i64, y: i64) -> u8 {
        self.cell(&x.into(), &y.into())
    }

    /// The columns and the rows that the live cells span.
    ///
    /// It is `None` if the pattern is empty, or if a coordinate does not fit in an `i64`.
    ///
    /// ```
    /// let blinker: gardner_life::Pattern = "3o!".parse()?;
    /// assert_eq!(blinker.bounding_box(), Some((0..=2, 0..=0)));
    /// # Ok::<(), gardner_base::Fault>(())
    /// ```
    #[doc(alias = "bounds")]
    pub fn bounding_box(&self) -> Option<(RangeInclusive<i64>, RangeInclusive<i64>)> {
        let span = |start: IBig, length: UBig| {
            Some(i64::try_from(&start).ok()?..=i64::try_from(start + length - 1).ok()?)
        };
        let Bounds { x, y, width, height } = self.bounds()?;
        span(x, width).zip(span(y, height))
    }

    /// The live cells as `(x, y, state)`, row by row, or `None` if a coordinate does not fit in an `i64`.
    ///
    /// The cells are found as the iterator advances. See [`Pattern::count`] before you collect them.
    ///
    /// ```
    /// let domino: gardner_life::Pattern = "b2o!".parse()?;
    /// assert_eq!(domino.cells().map(Vec::from_iter), Some(vec![(1, 0, 1), (2, 0, 1)]));
    /// # Ok::<(), gardner_base::Fault>(())
    /// ```
    pub fn cells(&self) -> Option<impl Iterator<Item = (i64, i64, u8)>> {
        let cells_of = |run: Run| {
            let [x, y] = [run.x, run.y].map(|at| i64::try_from(at).expect("the bounds fit"));
            (0..run.len as i64).map(move |offset| (x + offset, y, run.state))
        };
        (self.is_empty() || self.bounding_box().is_some()).then(|| self.runs().flat_map(cells_of))
    }

    /// The pattern so many generations on. It fails only if the budget runs out.
    #[doc(alias = "evolve")]
    pub fn advance(&self, generations: u128, budget: &Budget) -> Result<Pattern, Fault> {
        self.evolve(&generations.into(), budget)
    }

    fn new(rule: Rule, generation: IBig, cells: Storage) -> Pattern {
        Pattern(Arc::new(Parts { rule, generation, base: cells, edits: None, comments: None }))
    }

    /// The cells, with all edits merged in.
    #[inline]
    fn storage(&self) -> &Storage {
        self.0.edits.as_ref().map_or(&self.0.base, |edits| edits.merged(&self.0.base))
    }

    /// Puts the top left of a shape's bounds at a cell. It must suit the rule: see [`Self::checked`].
    pub(crate) fn from_flat(rule: Rule, generation: IBig, (x, y): (IBig, IBig), flat: Flat) -> Pattern {
        Pattern::new(rule, generation, Storage::flat(x, y, flat))
    }

    /// Takes the cells of a tree, as tiles if they are few. They must suit the rule.
    pub(crate) fn from_tree(
        rule: Rule,
        generation: IBig,
        tree: Tree,
        budget: &Budget,
    ) -> Result<Pattern, Stop> {
        Ok(Pattern::new(rule, generation, Storage::from_tree(tree, budget)?))
    }

    /// Refuses a state that the rule lacks, and a cell that is off its grid.
    pub(crate) fn checked(self) -> Result<Pattern, Fault> {
        let (rule, state) = (self.rule(), self.storage().max_state());
        if u16::from(state) >= rule.states() {
            let last = rule.states() - 1;
            let message = format!("a cell is in state {state}, but the states of {rule} end at {last}");
            return Err(Fault::new(Code::BadState, message));
        }
        self.on_grid()
    }

    fn on_grid(self) -> Result<Pattern, Fault> {
        let grid = self.rule().grid();
        let Some(bounds) = grid.is_bounded().then(|| self.bounds()).flatten() else { return Ok(self) };
        for (axis, side, start, extent) in
            [('x', grid.width, bounds.x, bounds.width), ('y', grid.height, bounds.y, bounds.height)]
        {
            let first = -IBig::from(side / 2);
            let (last, end) = (&first + side - 1, &start + extent - 1);
            if side != 0 && (start < first || end > last) {
                let (stray, rule) = (if start < first { start } else { end }, self.rule());
                let message = format!("a cell at {axis} = {stray} would be off the grid of {rule}");
                return Err(Fault::new(Code::OffGrid, message)
                    .help(format!("on this grid, {axis} goes from {first} to {last}")));
            }
        }
        Ok(self)
    }

    /// How many generations it has been evolved.
    pub fn generation(&self) -> &IBig {
        &self.0.generation
    }

    /// The same cells, numbered as another generation.
    pub fn with_generation(&self, generation: IBig) -> Pattern {
        Pattern::new(self.rule().clone(), generation, self.storage().clone()).with_comments_of(self)
    }

    pub(crate) fn comments(&self) -> Option<&str> {
        self.0.comments.as_deref()
    }

    /// Attaches a file's comment lines. Equality ignores them.
    pub(crate) fn with_comments(self, comments: Arc<str>) -> Pattern {
        let (rule, generation, base) =
            (self.rule().clone(), self.generation().clone(), self.storage().clone());
        Pattern(Arc::new(Parts { rule, generation, base, edits: None, comments: Some(comments) }))
    }

    fn with_comments_of(self, original: &Pattern) -> Pattern {
        match &original.0.comments {
            Some(comments) => self.with_comments(comments.clone()),
            None => self,
        }
    }

    /// Whether this is an odd generation of a rule to which that matters.
    pub(crate) fn is_odd_phase(&self) -> bool {
        self.rule().flashes() && self.generation().bit(0)
    }

    /// The number of cells in any state but 0.
    pub fn population(&self) -> UBig {
        self.0.edits.as_ref().map_or_else(|| self.0.base.population(), |edits| edits.population().clone())
    }

    /// The smallest rectangle round the live cells, unless there are none.
    pub fn bounds(&self) -> Option<Bounds> {
        self.0.edits.as_ref().and_then(|edits| edits.bounds().cloned()).or_else(|| self.storage().bounds())
    }

    /// The state of one cell.
    pub fn cell(&self, x: &IBig, y: &IBig) -> u8 {
        self.0.edits.as_ref().and_then(|edits| edits.cell(x, y)).unwrap_or_else(|| self.0.base.cell(x, y))
    }

    /// The live cells, row by row. There may be too many to list, so check the budget while reading them.
    pub fn runs(&self) -> impl Iterator<Item = Run> {
        self.storage().runs()
    }

    /// The occupied share of each square of a picture that starts at (x, y), row by row.
    ///
    /// The squares are 2^`scale` cells wide, and a share is 0 only if its square is empty.
    pub fn density(
        &self,
        x: &IBig,
        y: &IBig,
        scale: usize,
        columns: usize,
        rows: usize,
        budget: &Budget,
    ) -> Result<Vec<f32>, Fault> {
        let (width, height) = (UBig::from(columns) << scale, UBig::from(rows) << scale);
        let seen = match self.storage() {
            Storage::Tree(tree) => Tree::clone(tree),
            flat => {
                flat.crop(&Bounds { x: x.clone(), y: y.clone(), width, height }, budget)?.to_tree(budget)?
            }
        };
        Ok(seen.density(x, y, scale, columns, rows, budget)?)
    }

    /// The shape of the cells, unless they are held as a tree.
    pub(crate) fn flat(&self) -> Option<&Flat> {
        match self.storage() {
            Storage::Flat { flat, .. } => Some(flat),
            Storage::Tree(_) => None,
        }
    }

    pub(crate) fn to_tree(&self, budget: &Budget) -> Result<Tree, Stop> {
        self.storage().to_tree(budget)
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Pattern) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || self.rule() == other.rule()
                && self.is_odd_phase() == other.is_odd_phase()
                && self.storage() == other.storage()
    }
}

impl Eq for Pattern {}

impl Hash for Pattern {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.rule(), self.is_odd_phase(), self.storage()).hash(state);
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pattern")
            .field("rule", self.rule())
            .field("generation", self.generation())
            .field("population", &self.population())
            .field("bounds", &self.bounds())
            .finish()
    }
}
