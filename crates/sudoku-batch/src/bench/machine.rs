//! The machine that a benchmark ran on.

use serde::{Deserialize, Serialize};
use sysinfo::{CpuRefreshKind, System};

/// The machine that a benchmark ran on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Machine {
    /// The processor's name.
    pub cpu: String,
    /// The vector instructions that xdoku chose, such as `avx2`.
    pub instruction_set: String,
    /// How many threads can run at once.
    pub cores: usize,
    /// The operating system and the architecture, such as `linux x86_64`.
    pub platform: String,
}

impl Machine {
    pub(super) fn current() -> Self {
        let mut system = System::new();
        system.refresh_cpu_list(CpuRefreshKind::nothing());
        let brand =
            system.cpus().iter().map(|cpu| cpu.brand().trim()).find(|brand| !brand.is_empty());
        Self {
            cpu: brand.unwrap_or("unknown processor").to_owned(),
            instruction_set: sudoku_solve::instruction_set().to_owned(),
            cores: std::thread::available_parallelism().map_or(1, usize::from),
            platform: format!("{} {}", std::env::consts::OS, std::env::consts::ARCH),
        }
    }
}
