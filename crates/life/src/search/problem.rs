//! A query as variables and constraints.

use gardner_base::{Budget, Stop};

use super::implications::{CELLS, Implications};
use super::query::Query;
use crate::flat::Point;
use crate::kernel::Truth;
use crate::symmetry::Symmetry;

/// A cell of one generation, together with its images under the symmetry. They are numbered in search order.
pub(super) type Variable = u32;

/// The variable for every cell that is outside the box, or that the symmetry keeps empty. It is always dead.
pub(super) const OUTSIDE: Variable = 0;

/// About what one cell of one generation needs, with its constraint, and what each thread adds to that.
const CELL_BYTES: u64 = 200;
const THREAD_BYTES: u64 = 32;

/// The constraints on a variable. Unused places name constraint 0, whose cells are all [`OUTSIDE`].
#[derive(Clone, Copy, Default)]
pub(super) struct Uses {
    pub constraints: [u32; CELLS],
    /// The value of the variable's digit in each descriptor, or the sum of them if it has several.
    pub weights: [u16; CELLS],
}

pub(super) struct Problem<'a> {
    query: &'a Query,
    /// The variable of each cell, row by row in each generation.
    variables: Vec<Variable>,
    pub implications: Implications,
    pub constraints: Vec<[Variable; CELLS]>,
    pub uses: Vec<Uses>,
    /// For each variable, its generation and how many cells it stands for.
    pub cells: Vec<(u32, u8)>,
    /// The variables whose values are given, each with whether it is alive.
    pub known: Vec<(Variable, bool)>,
    /// One of these must be alive.
    pub front: Vec<Variable>,
    /// For each shorter period that a pattern could have, the pairs of variables that would be equal.
    subperiods: Vec<Vec<[Variable; 2]>>,
}

impl<'a> Problem<'a> {
    pub fn new(query: &'a Query, truth: &Truth, budget: &Budget) -> Result<Problem<'a>, Stop> {
        let sides = [query.width, query.height, query.period].map(|side| side as u64 + 2);
        let size = sides.into_iter().fold(1, u64::saturating_mul);
        let bytes = size.saturating_mul(CELL_BYTES + THREAD_BYTES * budget.threads() as u64);
        budget.reserve(if size > 1 << 28 { u64::MAX } else { bytes })?;
        let mut problem = Problem {
            query,
            variables: vec![OUTSIDE; (query.width * query.height * query.period) as usize],
            implications: Implications::new(truth),
            constraints: vec![[OUTSIDE; CELLS]],
            uses: Vec::new(),
            cells: vec![(0, 0)],
            known: Vec::new(),
            front: Vec::new(),
            subperiods: Vec::new(),
        };
        problem.add_variables(budget)?;
        problem.add_constraints(budget)?;
        problem.add_subperiods();
        let known =
            query.on.iter().map(|&cell| (cell, true)).chain(query.off.iter().map(|&cell| (cell, false)));
        problem.known = known.map(|(cell, is_alive)| (problem.variable(cell, 0), is_alive)).collect();
        let front = query.front(Symmetry::of_rule(truth));
        problem.front = front.into_iter().map(|(cell, time)| problem.variable(cell, time)).collect();
        problem.front.sort_unstable();
        Ok(problem)
    }

    /// The generations that have variables of their own.
    pub fn generations(&self) -> usize {
        self.query.generations() as usize
    }

    /// Whether tracing each contradiction saves more than it costs.
    pub fn backjumps(&self) -> bool {
        !self.query.on.is_empty()
    }

    pub fn max_population(&self) -> Option<u64> {
        self.query.max_population
    }

    /// The variable of any cell, in a generation from 0 to the period inclusive.
    pub fn variable(&self, (x, y): Point, time: i64) -> Variable {
        let &Query { period, shift: (dx, dy), .. } = self.query;
        let (x, y, time) = if time == period { (x - dx, y - dy, 0) } else { (x, y, time) };
        if self.query.is_inside((x, y)) { self.variables[self.index((x, y), time)] } else { OUTSIDE }
    }

    fn index(&self, (x, y): Point, time: i64) -> usize {
        ((time * self.query.height + y) * self.query.width + x) as usize
    }

    fn add_variables(&mut self, budget: &Budget) -> Result<(), Stop> {
        let (query, order) = (self.query, self.query.order());
        let mut cells = Vec::with_capacity(self.variables.len());
        for time in 0..query.period {
            budget.check()?;
            let free = query.area().squares(1).filter(|&cell| query.may_live(cell, time));
            cells.extend(free.map(|cell| (order(cell, time), cell, time)));
        }
        cells.sort_unstable();
        for (_, cell, time) in cells {
            budget.check()?;
            let (variable, mut count) = (self.cells.len() as Variable, 0);
            for image in query.images(cell) {
                let index = self.index(image, time);
                if self.variables[index] == OUTSIDE {
                    (self.variables[index], count) = (variable, count + 1);
                }
            }
            if let Some((image, time)) = query.glide_image(cell, time).filter(|_| count > 0) {
                let index = self.index(image, time);
                self.variables[index] = variable;
            }
            self.cells.extend((count > 0).then_some(((time % query.generations()) as u32, count)));
        }
        self.uses = vec![Uses::default(); self.cells.len()];
        Ok(())
    }

    fn add_constraints(&mut self, budget: &Budget) -> Result<(), Stop> {
        let query = self.query;
        let (near, moved) = (query.area().grow(1), query.area().shift(query.shift.0, query.shift.1));
        for time in 0..query.generations() {
            let area = if time + 1 == query.period { near.hull(moved) } else { near };
            // The constraints at a cell's images say the same, since the rule has the symmetry too.
            for (x, y) in area.squares(1).filter(|&cell| query.images(cell).all(|image| image >= cell)) {
                budget.check()?;
                self.add_constraint(std::array::from_fn(|bit| match bit as i64 {
                    9 => self.variable((x, y), time + 1),
                    bit => self.variable((x + 1 - bit % 3, y + 1 - bit / 3), time),
                }));
            }
        }
        Ok(())
    }

    fn add_constraint(&mut self, cells: [Variable; CELLS]) {
        let constraint = self.constraints.len() as u32;
        for (digit, variable) in (0..).zip(cells).filter(|&(_, variable)| variable != OUTSIDE) {
            let Uses { constraints, weights } = &mut self.uses[variable as usize];
            let place = constraints.iter().position(|&used| used == constraint || used == 0);
            let place = place.expect("a cell is in nine squares, and is the successor of one");
            (constraints[place], weights[place]) = (constraint, weights[place] + 3u16.pow(digit));
        }
        self.constraints.push(cells);
    }

    /// A shorter period goes into the period divided by some prime, and moves the pattern in proportion.
    fn add_subperiods(&mut self) {
        let &Query { period, shift: (dx, dy), .. } = self.query;
        let mut primes: Vec<i64> = Vec::new();
        for factor in (2..=period).filter(|factor| [period, dx, dy].iter().all(|number| number % factor == 0))
        {
            if primes.iter().all(|prime| factor % prime != 0) {
                primes.push(factor);
            }
        }
        for prime in primes {
            let (time, dx, dy) = (period / prime, dx / prime, dy / prime);
            let area = self.query.area().hull(self.query.area().shift(-dx, -dy));
            let pair = |(x, y)| [self.variable((x, y), 0), self.variable((x + dx, y + dy), time)];
            self.subperiods.push(area.squares(1).map(pair).collect());
        }
    }

    /// Whether cells that satisfy every constraint do not repeat before the period.
    pub fn has_full_period(&self, is_alive: impl Fn(Variable) -> bool) -> bool {
        self.subperiods.iter().all(|pairs| pairs.iter().any(|&[a, b]| is_alive(a) != is_alive(b)))
    }

    /// Removes from a solution each separate object that it can do without, such as a block beside an oscillator.
    pub fn drop_spare_objects(&self, alive: &mut [bool], budget: &Budget) -> Result<(), Stop> {
        let mut is_kept = vec![false; alive.len()];
        for first in 0..alive.len() {
            if !alive[first] || is_kept[first] {
                continue;
            }
            let object = self.remove_object(first, alive, budget)?;
            let is_alive = |variable: Variable| alive[variable as usize];
            let has_known = self.known.iter().all(|&(variable, value)| is_alive(variable) == value);
            if !(has_known && alive.contains(&true) && self.has_full_period(is_alive)) {
                object.into_iter().for_each(|variable| (alive[variable], is_kept[variable]) = (true, true));
            }
        }
        Ok(())
    }

    /// Clears and returns the live variables that are joined to one through constraints.
    fn remove_object(&self, first: usize, alive: &mut [bool], budget: &Budget) -> Result<Vec<usize>, Stop> {
        let (mut object, mut done) = (vec![first], 0);
        alive[first] = false;
        while let Some(&variable) = object.get(done) {
            budget.check()?;
            for neighbour in
                self.uses[variable].constraints.iter().flat_map(|&it| self.constraints[it as usize])
            {
                if std::mem::take(&mut alive[neighbour as usize]) {
                    object.push(neighbour as usize);
                }
            }
            done += 1;
        }
        Ok(object)
    }
}
