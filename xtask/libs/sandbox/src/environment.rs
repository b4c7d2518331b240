//! Which of the caller's environment variables a program gets.
//!
//! A judge has none of the user's variables, so a solver that leans on one would pass here and fail
//! there. The user may not even know of it: `cargo run` sets some twenty for xtask, and
//! `RUST_MIN_STACK` gives each new thread a larger stack.

use serde::{Deserialize, Serialize};
use std::env;
use std::process::Command;

/// What the system needs to find and start a program, and to give it temporary files.
const SYSTEM_VARIABLES: [&str; 5] = ["PATH", "SYSTEMROOT", "TEMP", "TMP", "TMPDIR"];

/// Beside those that start with `CARGO`, these are set by `cargo run` or make rustc accept more.
const HIDDEN_FROM_COMPILER: [&str; 5] = [
    "DYLD_FALLBACK_LIBRARY_PATH",
    "LD_LIBRARY_PATH",
    "OUT_DIR",
    "RUST_MIN_STACK",
    "RUSTC_BOOTSTRAP",
];

/// The part of the caller's environment that a job inherits.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Environment {
    /// All of it, as cargo and the user's referees need.
    Whole,
    /// Only what the system needs, for a solver that is being judged.
    Solver,
    /// All but cargo's variables and `also_hidden`, for a rustc that stands in for a judge's. It
    /// cannot be given less, since each toolchain manager and each linker has variables of its own.
    Compiler { also_hidden: Vec<String> },
}

impl Environment {
    /// Takes from `command` each variable that it must not inherit.
    pub(crate) fn restrict(&self, command: &mut Command) {
        for (name, _) in env::vars_os() {
            if !self.keeps(&name.to_string_lossy()) {
                command.env_remove(name);
            }
        }
    }

    fn keeps(&self, name: &str) -> bool {
        // Windows ignores the case of a name, and spells one of these `Path`.
        let is_named = |listed: &str| listed.eq_ignore_ascii_case(name);
        match self {
            Self::Whole => true,
            Self::Solver => SYSTEM_VARIABLES.into_iter().any(is_named),
            Self::Compiler { also_hidden } => {
                // rustup's stand-in for rustc reads `CARGO_HOME`, and would set it anyway.
                let is_cargos = name.starts_with("CARGO") && name != "CARGO_HOME";
                let is_hidden = HIDDEN_FROM_COMPILER.into_iter().any(is_named)
                    || also_hidden.iter().any(|hidden| is_named(hidden));
                !is_cargos && !is_hidden
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Environment;

    #[test]
    fn a_compiler_keeps_its_toolchain_and_loses_what_cargo_run_has_set() {
        let compiler = Environment::Compiler { also_hidden: vec!["LOCAL".to_owned()] };
        for name in ["PATH", "HOME", "CARGO_HOME", "RUSTUP_TOOLCHAIN", "SDKROOT", "LIB"] {
            assert!(compiler.keeps(name), "{name}");
        }
        for name in ["CARGO", "CARGO_PKG_NAME", "OUT_DIR", "LD_LIBRARY_PATH", "LOCAL"] {
            assert!(!compiler.keeps(name), "{name}");
        }
    }

    #[test]
    fn a_solver_keeps_what_windows_needs_to_start_it() {
        assert!(Environment::Solver.keeps("SystemRoot"));
        assert!(Environment::Solver.keeps("Path"));
        assert!(!Environment::Solver.keeps("RUST_MIN_STACK"));
    }
}
