//! The flags that cargo is to give the compiler, for a program and for all its libraries.
//!
//! Cargo takes its flags from one place only: `CARGO_ENCODED_RUSTFLAGS`, or else `RUSTFLAGS`, or else
//! its configuration files. Setting the first hides the other two, so whatever must survive of them
//! is put into it here. A judged build thereby loses the flags in the configuration files, as it
//! should: the judge does not have them either.
//!
//! Cargo keeps what it builds with different flags side by side, so changing them back is free.

use sandbox::platform::RUSTC_STACK_FLAGS;
use std::env;

pub const ENCODED_VARIABLE: &str = "CARGO_ENCODED_RUSTFLAGS";

/// What parts two flags in that variable. A flag may thus hold spaces.
const SEPARATOR: &str = "\x1F";

/// The flags for one call of cargo.
#[derive(Debug)]
pub struct RustFlags {
    /// This is `None` for a program that is built for no judge.
    from_judge: Option<Vec<String>>,
    /// This is `None` if the user has set neither variable.
    from_environment: Option<Vec<String>>,
}

impl RustFlags {
    pub fn new(from_judge: Option<Vec<String>>) -> Self {
        Self { from_judge, from_environment: flags_in_environment() }
    }

    /// Whether the compiler gets a judge's flags, and none of the user's.
    pub fn are_only_the_judges(&self) -> bool {
        self.from_judge.is_some() && self.from_environment.as_ref().is_none_or(Vec::is_empty)
    }

    /// The value for [`ENCODED_VARIABLE`]. Returns `None` if the configuration files are to decide.
    pub fn encoded(&self) -> Option<String> {
        if self.from_judge.is_none() && self.from_environment.is_none() {
            return None;
        }
        Some(self.list().join(SEPARATOR))
    }

    /// All the flags that we choose.
    pub fn list(&self) -> Vec<String> {
        let mut flags = self.from_judge.clone().unwrap_or_default();
        flags.extend(self.from_environment.iter().flatten().cloned());
        // These stand in `.cargo/config.toml` too, which is hidden from a build that gets our flags.
        flags.extend(RUSTC_STACK_FLAGS.iter().copied().map(String::from));
        flags
    }
}

/// The user's flags, read as cargo reads them.
pub fn flags_in_environment() -> Option<Vec<String>> {
    if let Ok(encoded) = env::var(ENCODED_VARIABLE) {
        return Some(encoded.split_terminator(SEPARATOR).map(String::from).collect());
    }
    let spaced = env::var("RUSTFLAGS").ok()?;
    Some(spaced.split_whitespace().map(String::from).collect())
}

#[cfg(test)]
mod tests {
    use super::{RUSTC_STACK_FLAGS, RustFlags, SEPARATOR};

    fn flags(from_judge: Option<&str>, from_environment: Option<&str>) -> RustFlags {
        let words = |text: &str| text.split_whitespace().map(String::from).collect();
        RustFlags {
            from_judge: from_judge.map(words),
            from_environment: from_environment.map(words),
        }
    }

    fn with_stack(flags: &[&str]) -> Option<String> {
        Some([flags, RUSTC_STACK_FLAGS].concat().join(SEPARATOR))
    }

    #[test]
    fn the_stack_is_kept_beside_the_judges_flags_and_the_users() {
        let both = flags(Some("--cfg atcoder"), Some("-Dwarnings"));
        assert_eq!(both.encoded(), with_stack(&["--cfg", "atcoder", "-Dwarnings"]));
        assert_eq!(flags(None, Some("-Dwarnings")).encoded(), with_stack(&["-Dwarnings"]));
    }

    #[test]
    fn even_a_judge_with_no_flags_hides_the_configuration_files() {
        assert_eq!(flags(Some(""), None).encoded(), with_stack(&[]));
        assert_eq!(flags(None, None).encoded(), None);
    }

    #[test]
    fn any_flag_of_the_users_makes_a_build_unlike_the_judges() {
        assert!(flags(Some("--cfg atcoder"), None).are_only_the_judges());
        assert!(flags(Some(""), Some("")).are_only_the_judges());
        assert!(!flags(Some(""), Some("--cfg local")).are_only_the_judges());
        assert!(!flags(None, None).are_only_the_judges());
    }
}
