//! Looks one generation back, with a SAT solver: a variable for each cell, and clauses for each square.

use batsat::{Callbacks, Lit, Solver, SolverInterface, SolverOpts, lbool};
use dashu_int::IBig;

use super::subject::{needs_plane, needs_two_states, unsupported};
use crate::budget::Stop;
use crate::life::flat::{Flat, Point, Rect};
use crate::life::kernel::{Kernel, Truth};
use crate::life::{Builder, Pattern};
use crate::{Budget, Fault};

/// About what the solver needs to hold and watch one clause.
const CLAUSE_BYTES: u64 = 64;

/// The solver numbers the words of its clauses with 32 bits.
const MAX_CLAUSES: u64 = 1 << 28;

impl Pattern {
    /// A pattern that evolves to exactly this one, and reaches at most `margin` beyond its bounds.
    pub(crate) fn predecessor(&self, margin: u64, budget: &Budget) -> Result<Option<Pattern>, Fault> {
        let truth = self.last_step("predecessor")?;
        // There is no generation before 0, but under a flashing rule it would be an odd one.
        let generation = match self.generation() {
            later if *later > IBig::ZERO => later - 1,
            _ => IBig::from(self.rule().flashes() && !self.is_odd_phase()),
        };
        let Some(bounds) = self.bounds() else { return Ok(Some(self.with_generation(generation))) };
        let child = self.flat().ok_or(Stop::Memory)?;
        let free = child.rect().grow(margin.min(Flat::MAX_SIDE as u64) as i64);
        let Some(cells) = solve(child, free.grow(1), free, truth, budget)? else { return Ok(None) };
        let mut builder = Builder::new(budget);
        cells.into_iter().try_for_each(|(x, y)| builder.run(x, y, 1, 1))?;
        Ok(Some(builder.finish(self.rule().clone(), (bounds.x, bounds.y))?.with_generation(generation)))
    }

    /// Whether nothing evolves to the live and dead cells within the bounds, whatever lies outside them.
    pub(crate) fn is_orphan(&self, budget: &Budget) -> Result<bool, Fault> {
        let truth = self.last_step("orphan")?;
        if self.is_empty() {
            return Ok(false);
        }
        let child = self.flat().ok_or(Stop::Memory)?;
        Ok(solve(child, child.rect(), child.rect().grow(1), truth, budget)?.is_none())
    }

    /// The function that led to this generation.
    fn last_step(&self, question: &str) -> Result<&Truth, Fault> {
        let rule = self.rule();
        needs_plane(question, rule)?;
        needs_two_states(question, rule)?;
        match rule.kernel() {
            Kernel::Moore(moore) => Ok(&moore.phases[usize::from(!self.is_odd_phase())]),
            _ => Err(unsupported(question, rule, "its range is more than 1")),
        }
    }
}

/// Live cells within `free` that evolve to the child's cells throughout `fixed`, if there are any.
fn solve(
    child: &Flat,
    fixed: Rect,
    free: Rect,
    truth: &Truth,
    budget: &Budget,
) -> Result<Option<Vec<Point>>, Stop> {
    let implicants = [false, true].map(|alive| implicants(truth, alive));
    let area = (fixed.width() as u64).saturating_mul(fixed.height() as u64);
    let clauses = area.saturating_mul(implicants[0].len().max(implicants[1].len()).max(1) as u64);
    budget.reserve(if clauses > MAX_CLAUSES { u64::MAX } else { clauses * CLAUSE_BYTES })?;

    let mut solver = Solver::new(SolverOpts::default(), Interrupts(budget));
    let alive: Vec<Lit> = points(free).map(|_| Lit::new(solver.new_var_default(), true)).collect();
    let alive_at = |(x, y): Point| {
        let inside = (free.left..free.right).contains(&x) && (free.top..free.bottom).contains(&y);
        inside.then(|| alive[((y - free.top) * free.width() + x - free.left) as usize])
    };
    let mut clause = Vec::new();
    for (x, y) in points(fixed) {
        budget.check()?;
        let square: [_; 9] =
            std::array::from_fn(|bit| alive_at((x + 1 - bit as i64 % 3, y + 1 - bit as i64 / 3)));
        for implicant in &implicants[usize::from(child.cell(x, y) == 0)] {
            if implicant.forbid(&square, &mut clause) {
                solver.add_clause_reuse(&mut clause);
            }
        }
    }
    let answer = solver.solve_limited(&[]);
    if answer == lbool::UNDEF {
        return Err(budget.check().err().unwrap_or(Stop::Cancelled));
    }
    let lives = |&point: &Point| alive_at(point).is_some_and(|cell| solver.value_lit(cell) == lbool::TRUE);
    Ok((answer == lbool::TRUE).then(|| points(free).filter(lives).collect()))
}

fn points(rect: Rect) -> impl Iterator<Item = Point> {
    rect.squares(1)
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
        self.0.progress("looking for a parent", None);
    }

    fn stop(&self) -> bool {
        self.0.check().is_err()
    }
}
