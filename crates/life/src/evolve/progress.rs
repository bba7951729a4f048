//! How far a run has got, in generations and in time.

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use gardner_base::Budget;
use gardner_base::clock::Instant;

/// A run shorter than this many seconds is not worth reporting on.
const QUIET_TIME: f64 = 0.01;

pub(super) struct RunProgress<'a> {
    pub budget: &'a Budget,
    done: UBig,
    left: UBig,
    start: Instant,
}

impl<'a> RunProgress<'a> {
    pub fn new(generations: &UBig, budget: &'a Budget) -> RunProgress<'a> {
        RunProgress { budget, done: UBig::ZERO, left: generations.clone(), start: Instant::now() }
    }

    pub fn done(&self) -> &UBig {
        &self.done
    }

    pub fn left(&self) -> &UBig {
        &self.left
    }

    pub fn is_over(&self) -> bool {
        self.left.is_zero()
    }

    /// The seconds since the start.
    fn clock(&self) -> f64 {
        self.start.elapsed().as_secs_f64()
    }

    /// A step of this length, or the rest of the way if that is shorter.
    pub fn at_most(&self, generations: u64) -> u64 {
        u64::try_from(&self.left).map_or(generations, |left| left.min(generations))
    }

    /// Doubles a step that is a power of two, if it would still start at a multiple of itself.
    ///
    /// So HashLife always cuts time at the same places, and meets the squares of earlier runs again.
    pub fn lengthen(&self, step: u64) -> u64 {
        if self.done.bit(step.ilog2() as usize) { step } else { step.saturating_mul(2) }
    }

    pub fn pass(&mut self, generations: &UBig) {
        self.done += generations;
        self.left -= generations;
        self.report();
    }

    /// Passes as many whole periods as are left, and gives their number.
    pub fn skip_periods(&mut self, period: &UBig) -> UBig {
        let periods = &self.left / period;
        self.pass(&(&periods * period));
        periods
    }

    pub fn report(&self) {
        if self.clock() > QUIET_TIME {
            let (done, left) = (roughly(&self.done), roughly(&self.left));
            let task =
                if done < 1e12 { format!("generation {done}") } else { format!("generation {done:.1e}") };
            self.budget.progress(&task, Some(done / (done + left)));
        }
    }
}

/// A number of generations, small enough to calculate with.
pub(super) fn roughly(generations: &UBig) -> f64 {
    u128::try_from(generations).unwrap_or(u128::MAX) as f64
}
