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
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
        match self {
            Self::Whole => {}
            Self::Solver => {
                command.env_clear();
                for name in SYSTEM_VARIABLES {
                    if let Some(value) = env::var_os(name) {
                        command.env(name, value);
                    }
                }
            }
            Self::Compiler { also_hidden } => {
                for (name, _) in env::vars_os() {
                    // rustup's stand-in for rustc reads `CARGO_HOME`, and would set it anyway.
                    if name.to_string_lossy().starts_with("CARGO") && name != "CARGO_HOME" {
                        command.env_remove(name);
                    }
                }
                for name in HIDDEN_FROM_COMPILER {
                    command.env_remove(name);
                }
                for name in also_hidden {
                    command.env_remove(name);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Environment;
    use std::process::Command;

    /// Cargo sets its variables for a test as it does for xtask.
    #[test]
    fn a_compiler_keeps_its_toolchain_and_loses_what_cargo_run_has_set() {
        let mut command = Command::new("rustc");
        Environment::Compiler { also_hidden: vec!["LOCAL".to_owned()] }.restrict(&mut command);
        let is_removed =
            |name: &str| command.get_envs().any(|change| change == (name.as_ref(), None));
        for name in ["PATH", "HOME", "CARGO_HOME", "RUSTUP_TOOLCHAIN", "SDKROOT", "LIB"] {
            assert!(!is_removed(name), "{name}");
        }
        for name in ["CARGO", "CARGO_PKG_NAME", "OUT_DIR", "LD_LIBRARY_PATH", "LOCAL"] {
            assert!(is_removed(name), "{name}");
        }
    }
}
