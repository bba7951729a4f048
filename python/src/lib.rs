//! `gardner._native`: what the Python package in `python/gardner` needs of Rust.
//!
//! There is no code here for any one built-in. Arguments become [`Data`](convert::Data), which can leave the
//! interpreter's lock and cross threads, and an [`Engine`](engine::Engine) passes them to `Session::call`.

mod console;
mod convert;
mod engine;
mod failure;
mod interrupt;
mod limits;
mod link;
mod local;
mod object;
mod session;
mod worker;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::console::{Console, is_unfinished};
    #[pymodule_export]
    use crate::local::{after_fork, call_builtin, declarations, evaluate, set_limits};
    #[pymodule_export]
    use crate::object::{Object, restore_rule};
    #[pymodule_export]
    use crate::session::{Function, Session};

    #[pymodule_export]
    #[allow(non_upper_case_globals, reason = "Python names it")]
    const __version__: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `gardner` command, and gives its exit status.
    #[pyfunction]
    fn command(py: Python<'_>, words: Vec<OsString>) -> u8 {
        py.detach(|| gardner::cli::run(words))
    }
}
