//! The limits on time, memory and threads, as Python gives them.

use std::num::NonZeroUsize;
use std::time::Duration;

use gardner::Budget;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

#[derive(Clone, Copy)]
pub struct Limits {
    timeout: Option<Duration>,
    max_memory: Option<u64>,
    threads: Option<NonZeroUsize>,
}

impl Limits {
    pub const DEFAULT: Limits = Limits { timeout: None, max_memory: None, threads: None };

    pub fn new(
        timeout: Option<f64>,
        max_memory: Option<u64>,
        threads: Option<NonZeroUsize>,
    ) -> PyResult<Limits> {
        let time = |seconds| Duration::try_from_secs_f64(seconds).ok().filter(|time| !time.is_zero());
        let refuse = || PyValueError::new_err("`timeout` must be a positive number of seconds");
        let timeout = timeout.map(|seconds| time(seconds).ok_or_else(refuse)).transpose()?;
        Ok(Limits { timeout, max_memory, threads })
    }

    pub fn budget(self) -> Budget {
        let budget = self.threads.into_iter().fold(Budget::default(), Budget::with_threads);
        let budget = self.max_memory.into_iter().fold(budget, Budget::with_memory);
        self.timeout.into_iter().fold(budget, Budget::with_timeout)
    }
}

/// Keeps a cancellation that came too late for one call from stopping the next.
pub fn forget_cancellation(budget: &Budget) {
    if budget.stop().is_some() {
        drop(budget.watch());
    }
}
