//! Depth-first search with propagation, on one thread.
//!
//! Which variable is decided next depends only on the decisions so far. So a list of their values, a [`Path`],
//! names a subtree, and any thread can take it up.

use super::backjump::{Reason, Reasons};
use super::implications::{ALIVE, CELLS, CONFLICT, DEAD, UNKNOWN};
use super::problem::{OUTSIDE, Problem, Uses, Variable};

/// The next decision is the most constrained of this many unknown variables. A wider choice scatters the search.
const WINDOW: usize = 24;

/// The weight of the first of them. Each later one weighs one less, which keeps the search near its front.
const FIRST_WEIGHT: u32 = 56;

/// Whether each decision was for life. Death is tried first, so paths sort in the order of the search.
pub(super) type Path = Vec<bool>;

/// Why the solver returned.
pub(super) enum Pause {
    Solution,
    Exhausted,
    OutOfSteps,
}

struct Decision {
    variable: Variable,
    is_alive: bool,
    /// Whether this solver has still to try the other value.
    is_open: bool,
    /// The length of the trail before the decision.
    trail: usize,
    /// No variable before this one was unknown.
    first_unknown: usize,
}

pub(super) struct Solver<'a> {
    problem: &'a Problem<'a>,
    values: Vec<u8>,
    descriptors: Vec<u16>,
    /// The variables that have values, in the order that they got them.
    trail: Vec<Variable>,
    /// How much of the trail the descriptors reflect.
    propagated: usize,
    decisions: Vec<Decision>,
    /// The live cells in each generation, counted only if there is a bound on them.
    populations: Vec<u64>,
    /// A variable of the front that was last seen not to be dead.
    watched: Variable,
    /// Whether the present values are a dead end, or a solution that has been reported.
    must_backtrack: bool,
    /// The constraint that has failed, if that is why.
    failed: Option<u32>,
    /// Kept only if the problem is worth backjumping in.
    reasons: Option<Reasons>,
}

impl<'a> Solver<'a> {
    /// There is none if the problem fails before any decision.
    pub fn new(problem: &'a Problem<'a>) -> Option<Solver<'a>> {
        let mut values = vec![UNKNOWN; problem.uses.len()];
        values[OUTSIDE as usize] = DEAD;
        let descriptor = |cells: &[Variable; CELLS]| {
            cells.iter().rfold(0, |digits, &cell| 3 * digits + u16::from(values[cell as usize]))
        };
        let mut solver = Solver {
            problem,
            descriptors: problem.constraints.iter().map(descriptor).collect(),
            values,
            trail: Vec::new(),
            propagated: 0,
            decisions: Vec::new(),
            populations: vec![0; problem.max_population().map_or(0, |_| problem.generations())],
            watched: OUTSIDE,
            must_backtrack: false,
            failed: None,
            reasons: problem.backjumps().then(|| Reasons::new(problem.uses.len())),
        };
        let value = |is_alive| if is_alive { ALIVE } else { DEAD };
        let holds = problem
            .known
            .iter()
            .all(|&(variable, is_alive)| solver.set(variable, value(is_alive), Reason::Unknown))
            && (0..problem.constraints.len()).all(|constraint| solver.apply(constraint));
        (holds && solver.propagate()).then_some(solver)
    }

    /// Goes to a subtree. The search will not leave it.
    pub fn enter(&mut self, path: &[bool]) {
        if let Some(first) = self.decisions.first() {
            self.undo(first.trail);
        }
        self.decisions.clear();
        self.must_backtrack = false;
        for &is_alive in path {
            let (variable, first_unknown) = self.choose().expect("the path was reached by the same choices");
            self.explain(variable, Reason::Unknown);
            self.decide(Decision {
                variable,
                is_alive,
                is_open: false,
                trail: self.trail.len(),
                first_unknown,
            });
        }
    }

    /// Searches on, for at most the given number of steps, which it counts down.
    pub fn run(&mut self, steps: &mut u32) -> Pause {
        while *steps > 0 {
            *steps -= 1;
            if self.must_backtrack {
                let Some(depth) = self.culprit() else { return Pause::Exhausted };
                let decision = Decision { is_alive: true, is_open: false, ..self.decisions[depth] };
                self.decisions.truncate(depth);
                self.undo(decision.trail);
                self.decide(decision);
            } else if let Some((variable, first_unknown)) = self.choose() {
                let trail = self.trail.len();
                self.explain(variable, Reason::Guess);
                self.decide(Decision { variable, is_alive: false, is_open: true, trail, first_unknown });
            } else {
                self.must_backtrack = true;
                if self.problem.has_full_period(|variable| self.values[variable as usize] == ALIVE) {
                    return Pause::Solution;
                }
            }
        }
        Pause::OutOfSteps
    }

    pub fn path(&self) -> Path {
        self.decisions.iter().map(|decision| decision.is_alive).collect()
    }

    /// For each variable, whether it is alive.
    pub fn solution(&self) -> Vec<bool> {
        self.values.iter().map(|&value| value == ALIVE).collect()
    }

    /// Gives up the untried subtree that is nearest to the root, for another thread to search.
    pub fn split_off(&mut self) -> Option<Path> {
        let depth = self.decisions.iter().position(|decision| decision.is_open)?;
        self.decisions[depth].is_open = false;
        self.explain(self.decisions[depth].variable, Reason::Unknown);
        Some(self.decisions[..depth].iter().map(|decision| decision.is_alive).chain([true]).collect())
    }

    /// The depth of the decision to change at a dead end: the latest open one that may be to blame.
    fn culprit(&mut self) -> Option<usize> {
        let (length, is_traced) = match self.reasons.as_mut().zip(self.failed) {
            Some((reasons, failed)) => reasons.trace(failed, &self.trail, self.problem),
            None => (self.trail.len(), false),
        };
        let depth = self.decisions.iter().rposition(|it| it.is_open && it.trail < length)?;
        self.explain(
            self.decisions[depth].variable,
            if is_traced { Reason::Refutation } else { Reason::Unknown },
        );
        Some(depth)
    }

    #[inline(always)]
    fn explain(&mut self, variable: Variable, reason: Reason) {
        if let Some(reasons) = &mut self.reasons {
            reasons.of[variable as usize] = reason;
        }
    }

    /// The variable to decide next, and the first that is unknown.
    fn choose(&self) -> Option<(Variable, usize)> {
        let from = self.decisions.last().map_or(0, |decision| decision.first_unknown);
        let mut unknown = (from..self.values.len()).filter(|&variable| self.values[variable] == UNKNOWN);
        let tightness = |variable: usize| -> u32 {
            let of = |&constraint: &u32| {
                self.problem.implications.tightness[usize::from(self.descriptors[constraint as usize])]
            };
            self.problem.uses[variable].constraints.iter().map(|constraint| u32::from(of(constraint))).sum()
        };
        let first = unknown.next()?;
        let mut best = (FIRST_WEIGHT * tightness(first), first);
        for (variable, weight) in unknown.take(WINDOW - 1).zip((0..FIRST_WEIGHT).rev()) {
            let score = weight * tightness(variable);
            best = if score > best.0 { (score, variable) } else { best };
        }
        Some((best.1 as Variable, first))
    }

    fn decide(&mut self, decision: Decision) {
        self.values[decision.variable as usize] = if decision.is_alive { ALIVE } else { DEAD };
        self.trail.push(decision.variable);
        self.decisions.push(decision);
        self.failed = None;
        self.must_backtrack = !self.propagate();
    }

    /// Draws every conclusion from the new values. False if they contradict each other.
    fn propagate(&mut self) -> bool {
        let forced = &*self.problem.implications.forced;
        while let Some(&variable) = self.trail.get(self.propagated) {
            self.propagated += 1;
            self.count(variable, 1);
            let Uses { constraints, weights } = &self.problem.uses[variable as usize];
            let change = u16::from(UNKNOWN - self.values[variable as usize]);
            // Most constraints imply nothing new, and a branch for each would often be mispredicted.
            let mut active = 0u32;
            for place in 0..CELLS {
                let descriptor = &mut self.descriptors[constraints[place] as usize];
                *descriptor -= weights[place] * change;
                active |= u32::from(forced[usize::from(*descriptor)] != 0) << place;
            }
            while active != 0 {
                let constraint = constraints[active.trailing_zeros() as usize];
                if !self.apply(constraint as usize) {
                    self.failed = Some(constraint);
                    return false;
                }
                active &= active - 1;
            }
        }
        let is_small = |most| self.populations.iter().any(|&population| population <= most);
        self.problem.max_population().is_none_or(is_small) && self.front_can_live()
    }

    /// Sets the variables that a constraint forces. False on a contradiction.
    #[inline(always)]
    fn apply(&mut self, constraint: usize) -> bool {
        let mut forced = self.problem.implications.forced[usize::from(self.descriptors[constraint])];
        if forced == CONFLICT {
            return false;
        }
        let cells = &self.problem.constraints[constraint];
        while forced != 0 {
            let bit = forced.trailing_zeros() as usize;
            let (variable, value) =
                if bit < CELLS { (cells[bit], ALIVE) } else { (cells[bit - CELLS], DEAD) };
            if !self.set(variable, value, Reason::Constraint(constraint as u32)) {
                return false;
            }
            forced &= forced - 1;
        }
        true
    }

    /// Gives a variable a value. False if it has the other one.
    #[inline(always)]
    fn set(&mut self, variable: Variable, value: u8, reason: Reason) -> bool {
        let known = self.values[variable as usize];
        if known == UNKNOWN {
            self.values[variable as usize] = value;
            self.trail.push(variable);
            self.explain(variable, reason);
        }
        known == UNKNOWN || known == value
    }

    fn front_can_live(&mut self) -> bool {
        let can_live = |variable: &Variable| self.values[*variable as usize] != DEAD;
        if !can_live(&self.watched) {
            let Some(next) = self.problem.front.iter().copied().rfind(can_live) else { return false };
            self.watched = next;
        }
        true
    }

    /// Adds a variable's live cells to their generation's population, or takes them away.
    #[inline(always)]
    fn count(&mut self, variable: Variable, sign: i64) {
        if !self.populations.is_empty() && self.values[variable as usize] == ALIVE {
            let (generation, cells) = self.problem.cells[variable as usize];
            let population = &mut self.populations[generation as usize];
            *population = population.wrapping_add_signed(sign * i64::from(cells));
        }
    }

    /// Shortens the trail, and forgets the values of what was on it.
    fn undo(&mut self, length: usize) {
        for index in length..self.propagated {
            let variable = self.trail[index];
            self.count(variable, -1);
            let Uses { constraints, weights } = &self.problem.uses[variable as usize];
            let change = u16::from(UNKNOWN - self.values[variable as usize]);
            for place in 0..CELLS {
                self.descriptors[constraints[place] as usize] += weights[place] * change;
            }
        }
        self.trail.drain(length..).for_each(|variable| self.values[variable as usize] = UNKNOWN);
        self.propagated = length;
    }
}
