//! Finds predecessors with a SAT solver: a variable for each cell, and clauses for each square.

use batsat::{Callbacks, Lit, Solver, SolverInterface, SolverOpts, lbool};
use gardner_base::{Budget, Fault, Stop};

use super::subject::two_state_truths;
use crate::flat::{Point, Rect};
use crate::kernel::Truth;
use crate::{Builder, Pattern};

/// About what the solver needs to hold and watch one clause.
const CLAUSE_BYTES: u64 = 64;

/// The solver numbers the words of its clauses with 32 bits.
const MAX_CLAUSES: u64 = 1 << 28;

impl Pattern {
    /// A pattern that becomes exactly this one after `generations`, and reaches at most `margin` beyond its bounds.
    pub fn predecessor(
        &self,
        generations: u64,
        margin: u64,
        budget: &Budget,
    ) -> Result<Option<Pattern>, Fault> {
        let truths = two_state_truths("predecessor", self.rule())?;
        // There is no generation before 0, but under a flashing rule the parity matters.
        let is_odd = self.rule().flashes() && self.is_odd_phase() == generations.is_multiple_of(2);
        let generation = (self.generation() - generations).max(is_odd.into());
        let Some(bounds) = self.bounds().filter(|_| generations > 0) else {
            return Ok(Some(self.with_generation(generation)));
        };
        let child = self.flat().ok_or(Stop::Memory)?;
        let [margin, generations] = [margin, generations].map(|number| number.min(MAX_CLAUSES) as i64);
        let first = child.rect().grow(margin);
        let mut formula = Formula::new(truths, first.grow(generations), generations, budget)?;
        let ancestor = formula.add_layer(first);
        let mut layer = ancestor.clone();
        for time in 1..generations {
            let next = formula.add_layer(first.grow(time));
            formula.add_step(&layer, next.area, is_odd == (time % 2 == 1), |cell| {
                next.at(cell).map_or(Successor::Known(false), Successor::Free)
            })?;
            layer = next;
        }
        let target = |(x, y)| Successor::Known(child.cell(x, y) != 0);
        formula.add_step(&layer, layer.area.grow(1), is_odd == (generations % 2 == 1), target)?;
        if !formula.is_satisfiable()? {
            return Ok(None);
        }
        let mut builder = Builder::new(budget);
        for ((x, y), &cell) in first.squares(1).zip(&ancestor.cells) {
            if formula.solver.value_lit(cell) == lbool::TRUE {
                builder.run(x, y, 1, 1)?;
            }
        }
        Ok(Some(builder.finish(self.rule().clone(), (bounds.x, bounds.y))?.with_generation(generation)))
    }

    /// Whether nothing evolves to the live and dead cells within the bounds, whatever lies outside them.
    pub fn is_orphan(&self, budget: &Budget) -> Result<bool, Fault> {
        let truths = two_state_truths("orphan", self.rule())?;
        if self.is_empty() {
            return Ok(false);
        }
        let child = self.flat().ok_or(Stop::Memory)?;
        let mut formula = Formula::new(truths, child.rect(), 1, budget)?;
        let parent = formula.add_layer(child.rect().grow(1));
        formula.add_step(&parent, child.rect(), !self.is_odd_phase(), |(x, y)| {
            Successor::Known(child.cell(x, y) != 0)
        })?;
        Ok(!formula.is_satisfiable()?)
    }
}

/// The variables of one generation, row by row. Cells outside the area are dead.
#[derive(Clone)]
struct Layer {
    area: Rect,
    cells: Vec<Lit>,
}

impl Layer {
    fn at(&self, (x, y): Point) -> Option<Lit> {
        let Rect { left, top, right, bottom } = self.area;
        let is_inside = (left..right).contains(&x) && (top..bottom).contains(&y);
        is_inside.then(|| self.cells[((y - top) * (right - left) + x - left) as usize])
    }
}

/// The next state of a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Successor {
    Known(bool),
    Free(Lit),
}

struct Formula<'a> {
    solver: Solver<Interrupts<'a>>,
    /// For a step from an even and from an odd generation, what makes a cell dead and what makes it alive.
    implicants: [[Vec<Implicant>; 2]; 2],
    budget: &'a Budget,
}

impl<'a> Formula<'a> {
    /// Fails if so many steps over an area would not fit in memory.
    fn new(
        [even, odd]: &[Truth; 2],
        area: Rect,
        steps: i64,
        budget: &'a Budget,
    ) -> Result<Formula<'a>, Stop> {
        let of = |truth| [false, true].map(|alive| implicants(truth, alive));
        let first = of(even);
        let most = first[0].len().max(first[1].len()).max(1) as i64;
        let factors = [area.width(), area.height(), 2 * steps - 1, most];
        let clauses =
            factors.into_iter().fold(1, |product: u64, factor| product.saturating_mul(factor as u64));
        budget.reserve(if clauses > MAX_CLAUSES { u64::MAX } else { clauses * CLAUSE_BYTES })?;
        let implicants = [first.clone(), if even == odd { first } else { of(odd) }];
        Ok(Formula { solver: Solver::new(SolverOpts::default(), Interrupts(budget)), implicants, budget })
    }

    fn add_layer(&mut self, area: Rect) -> Layer {
        Layer {
            area,
            cells: area.squares(1).map(|_| Lit::new(self.solver.new_var_default(), true)).collect(),
        }
    }

    /// Makes each cell of an area follow from a layer.
    fn add_step(
        &mut self,
        from: &Layer,
        area: Rect,
        is_odd: bool,
        next: impl Fn(Point) -> Successor,
    ) -> Result<(), Stop> {
        let mut clause = Vec::new();
        for (x, y) in area.squares(1) {
            self.budget.check()?;
            let square: [_; 9] =
                std::array::from_fn(|bit| from.at((x + 1 - bit as i64 % 3, y + 1 - bit as i64 / 3)));
            let next = next((x, y));
            for alive in [false, true].into_iter().filter(|&alive| next != Successor::Known(alive)) {
                for implicant in &self.implicants[usize::from(is_odd)][usize::from(alive)] {
                    if implicant.forbid(&square, &mut clause) {
                        if let Successor::Free(cell) = next {
                            clause.push(if alive { cell } else { !cell });
                        }
                        self.solver.add_clause_reuse(&mut clause);
                    }
                }
            }
        }
        Ok(())
    }

    fn is_satisfiable(&mut self) -> Result<bool, Stop> {
        let answer = self.solver.solve_limited(&[]);
        if answer == lbool::UNDEF {
            return Err(self.budget.check().err().unwrap_or(Stop::Cancelled));
        }
        Ok(answer == lbool::TRUE)
    }
}

/// The states of some cells of a 3×3 square, as bits of an index to a [`Truth`].
#[derive(Clone, Copy)]
struct Implicant {
    known: u16,
    alive: u16,
}

impl Implicant {
    /// Writes the clause that rules this out, unless it needs a cell to live that is not free to.
    fn forbid(self, square: &[Option<Lit>; 9], clause: &mut Vec<Lit>) -> bool {
        clause.clear();
        for (bit, cell) in square.iter().enumerate().filter(|(bit, _)| self.known >> bit & 1 == 1) {
            match (cell, self.alive >> bit & 1 == 1) {
                (Some(cell), alive) => clause.push(if alive { !*cell } else { *cell }),
                (None, true) => return false,
                (None, false) => {}
            }
        }
        true
    }
}

/// Every least set of cell states that makes the centre alive, or dead, whatever the other cells are.
///
/// With all of these prime implicants as clauses, the solver draws each local conclusion without search.
fn implicants(truth: &Truth, alive: bool) -> Vec<Implicant> {
    let index = |known: u16, states: u16| usize::from(known) << 9 | usize::from(states & known);
    let bits = |of: u16| (0..9).map(|bit| 1 << bit).filter(move |bit| of & bit != 0);
    let subsets =
        |set: u16| std::iter::successors(Some(set), move |&subset| subset.checked_sub(1).map(|s| s & set));
    let all = (0..512).rev().flat_map(|known| subsets(known).map(move |alive| Implicant { known, alive }));
    let mut suffices = vec![false; 1 << 18];
    for Implicant { known, alive: states } in all.clone() {
        suffices[index(known, states)] = match bits(!known).next() {
            Some(bit) => suffices[index(known | bit, states)] && suffices[index(known | bit, states | bit)],
            None => truth.get(states) == alive,
        };
    }
    let is_least = |&Implicant { known, alive }: &Implicant| {
        suffices[index(known, alive)] && !bits(known).any(|bit| suffices[index(known ^ bit, alive)])
    };
    all.filter(is_least).collect()
}

/// Stops the solver when the budget runs out.
struct Interrupts<'a>(&'a Budget);

impl Callbacks for Interrupts<'_> {
    fn on_restart(&mut self) {
        self.0.progress("looking for a predecessor", None);
    }

    fn stop(&self) -> bool {
        self.0.check().is_err()
    }
}
