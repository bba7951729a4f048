//! Asks the system how much memory there is, and how much this process holds.

pub(super) use self::system::{default_limit, in_use};

#[cfg(not(target_family = "wasm"))]
mod system {
    use std::sync::OnceLock;

    use sysinfo::{MemoryRefreshKind, System};

    /// What to assume on a system that will not say how much memory it has.
    const FALLBACK_TOTAL: u64 = 4 << 30;

    /// The resident size of the process, in bytes.
    pub fn in_use() -> u64 {
        memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem as u64)
    }

    /// Half of what the machine, the container or `ulimit` allows, whichever is least.
    pub fn default_limit() -> u64 {
        static LIMIT: OnceLock<u64> = OnceLock::new();
        *LIMIT.get_or_init(|| {
            [installed(), address_space()].into_iter().flatten().min().unwrap_or(FALLBACK_TOTAL) / 2
        })
    }

    fn installed() -> Option<u64> {
        let mut system = System::new().ok()?;
        system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
        let machine = Some(system.total_memory()).filter(|&bytes| bytes > 0)?;
        Some(system.cgroup_limits().map_or(machine, |container| container.total_memory.min(machine)))
    }

    #[cfg(unix)]
    fn address_space() -> Option<u64> {
        rustix::process::getrlimit(rustix::process::Resource::As).current
    }

    #[cfg(not(unix))]
    fn address_space() -> Option<u64> {
        None
    }
}

#[cfg(target_family = "wasm")]
mod system {
    const PAGE: u64 = 1 << 16;

    /// The size of the module's memory, which never shrinks.
    pub fn in_use() -> u64 {
        core::arch::wasm32::memory_size(0) as u64 * PAGE
    }

    /// A quarter of the address space, since a growing list briefly needs three times its size.
    pub fn default_limit() -> u64 {
        1 << 30
    }
}
