//! The forks on the traveller's line, and which jumps they forbid.

use super::Reading;

/// An alternator with two or more futures. Events are counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fork {
    pub year: i64,
    /// The `A` that left the alternator.
    pub alternator: usize,
    /// The event that gave it a second future, which may be that `A`.
    pub split: usize,
    /// The furthest year of the futures that he has left, and of any that branched from them.
    pub rival: i64,
}

impl Fork {
    /// Whether a jump back to `year` breaks the rule at this fork.
    fn forbids(&self, year: i64, reading: Reading) -> bool {
        self.year < year && (reading == Reading::Strict || year < self.rival)
    }
}

/// A stack, earliest first: a new future drops every fork after its own.
#[derive(Default)]
pub(super) struct Forks {
    /// Each fork, with the greatest `rival` up to and including it.
    stack: Vec<(Fork, i64)>,
}

impl Forks {
    /// Leaves the future after `fork.year` behind, with all its forks, for a fresh one.
    pub fn branch(&mut self, mut fork: Fork) {
        while let Some((dropped, _)) = self.stack.pop_if(|(last, _)| last.year >= fork.year) {
            fork.rival = fork.rival.max(dropped.rival);
            if dropped.year == fork.year {
                fork.split = dropped.split;
            }
        }
        let furthest = self.stack.last().map_or(fork.rival, |&(_, earlier)| earlier.max(fork.rival));
        self.stack.push((fork, furthest));
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Fork> {
        self.stack.iter().map(|&(fork, _)| fork)
    }

    /// The first fork that a jump forward would cross.
    pub fn crossed(&self, from: i64, to: i64) -> Option<Fork> {
        let (fork, _) = self.stack.get(self.before(from).len())?;
        (fork.year < to).then_some(*fork)
    }

    /// Whether he may jump back to `year`.
    pub fn allow(&self, year: i64, reading: Reading) -> bool {
        self.before(year).last().is_none_or(|&(_, furthest)| reading == Reading::Story && furthest <= year)
    }

    /// The latest fork that forbids a jump back to `year`. Only finding one takes linear time.
    pub fn forbidding(&self, year: i64, reading: Reading) -> Option<Fork> {
        if self.allow(year, reading) {
            return None;
        }
        self.before(year).iter().rev().map(|&(fork, _)| fork).find(|fork| fork.forbids(year, reading))
    }

    /// The latest year up to `year` to which he may jump back.
    pub fn safe_before(&self, year: i64, reading: Reading) -> i64 {
        let retreat =
            |year, (fork, _): &(Fork, i64)| if fork.forbids(year, reading) { fork.year } else { year };
        self.stack.iter().rev().fold(year, retreat)
    }

    /// The earliest year from `year` on to which he may jump back, if any.
    pub fn safe_after(&self, year: i64, reading: Reading) -> Option<i64> {
        self.stack.iter().try_fold(year, |year, (fork, _)| match fork.forbids(year, reading) {
            true => (reading == Reading::Story).then_some(fork.rival),
            false => Some(year),
        })
    }

    fn before(&self, year: i64) -> &[(Fork, i64)] {
        &self.stack[..self.stack.partition_point(|(fork, _)| fork.year < year)]
    }
}
