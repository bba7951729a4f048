//! Where the machine tells the profiler which op it is running.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::bytecode::Address;

/// The chunk and the address of the op that is running, plus one; or 0.
#[derive(Clone, Default)]
pub(super) struct Probe(Arc<AtomicU64>);

impl Probe {
    #[inline(always)]
    pub fn set(&self, chunk: u32, address: Address) {
        self.0.store((u64::from(chunk) << 32 | u64::from(address)) + 1, Relaxed);
    }

    pub fn clear(&self) {
        self.0.store(0, Relaxed);
    }

    #[cfg(feature = "cli")]
    pub fn get(&self) -> Option<(u32, Address)> {
        self.0.load(Relaxed).checked_sub(1).map(|op| ((op >> 32) as u32, op as Address))
    }
}
