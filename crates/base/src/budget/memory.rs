//! Asks the system how much memory there is, and how much this process holds.

pub(super) use self::system::{default_limit, usage};

/// The memory of the process at one moment, in bytes.
#[derive(Clone, Copy)]
pub(super) struct Usage {
    pub resident: u64,
    /// How much more address space may be mapped, keeping a margin below `ulimit -v`.
    pub mappable: u64,
}

impl Usage {
    /// The bytes that may still be taken under a limit.
    pub fn left(self, limit: u64) -> u64 {
        limit.saturating_sub(self.resident).min(self.mappable)
    }
}

#[cfg(not(target_family = "wasm"))]
mod system {
    use std::sync::OnceLock;

    use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

    use super::Usage;

    /// What to assume on a system that will not say how much memory it has.
    const FALLBACK_TOTAL: u64 = 4 << 30;

    pub fn usage() -> Usage {
        let stats = memory_stats::memory_stats();
        let (resident, mapped) =
            stats.map_or((0, 0), |stats| (stats.physical_mem as u64, stats.virtual_mem as u64));
        // The margin is for what is allocated between two measurements.
        let mappable = address_space().map_or(u64::MAX, |limit| (limit - limit / 3).saturating_sub(mapped));
        Usage { resident, mappable }
    }

    /// Half of what the machine, the process's cgroup or `ulimit -v` allows, whichever is least.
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
        Some(cgroup_limit(&mut system).map_or(machine, |limit| limit.min(machine)))
    }

    fn cgroup_limit(system: &mut System) -> Option<u64> {
        let pid = sysinfo::get_current_pid().ok().filter(|_| cfg!(target_os = "linux"))?;
        let only_the_process = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, only_the_process);
        Some(system.process(pid)?.cgroup_limits()?.total_memory)
    }

    /// Only Linux enforces `ulimit -v`.
    #[cfg(target_os = "linux")]
    fn address_space() -> Option<u64> {
        rustix::process::getrlimit(rustix::process::Resource::As).current
    }

    #[cfg(not(target_os = "linux"))]
    fn address_space() -> Option<u64> {
        None
    }
}

#[cfg(target_family = "wasm")]
mod system {
    use super::Usage;

    const PAGE: u64 = 1 << 16;

    /// The size of the module's memory, which never shrinks.
    pub fn usage() -> Usage {
        Usage { resident: core::arch::wasm32::memory_size(0) as u64 * PAGE, mappable: u64::MAX }
    }

    /// A quarter of the address space, since a growing list briefly needs three times its size.
    pub fn default_limit() -> u64 {
        1 << 30
    }
}
