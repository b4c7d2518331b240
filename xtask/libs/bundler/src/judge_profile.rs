//! What each judge takes: its compiler and flags, its editions, its size limit and its crates.
//!
//! The facts change often, so none is compiled in. The caller reads them from a file.

use cargo_metadata::Edition;
use cargo_metadata::semver::{self, Version};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::fmt;

/// The facts about one judge.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct JudgeProfile {
    /// The key under which the profile stands in its file, such as `atcoder`.
    #[serde(skip)]
    pub name: String,
    /// The judge's domains. Each covers its subdomains too.
    pub hosts: Vec<String>,
    /// The release of the judge's compiler, if it is known.
    pub rust: Option<RustRelease>,
    /// The editions that the judge compiles. The list is empty if they are not known.
    pub editions: Vec<Edition>,
    pub source_limit_bytes: Option<usize>,
    /// The arguments that the judge gives rustc, beside `-O`.
    pub flags: Vec<String>,
    /// The crates from crates.io that the judge links, by their package names.
    pub crates: BTreeMap<String, OfferedVersion>,
    /// The features that are on in those crates, beside the default ones.
    pub features: BTreeMap<String, Vec<String>>,
    /// Whether the size limit is certain. One that is not only warns.
    #[serde(default = "sure_by_default")]
    pub sure: bool,
    /// Whether its checkers usually take `Yes` for `YES`. It only chooses a hint.
    #[serde(default)]
    pub ignores_case: bool,
}

fn sure_by_default() -> bool {
    true
}

impl JudgeProfile {
    /// What the judge's flags set, each as rustc takes it: `ONLINE_JUDGE`, or `feature="fast"`.
    pub fn cfgs(&self) -> Vec<String> {
        let mut cfgs = Vec::new();
        let mut flags = self.flags.iter();
        while let Some(flag) = flags.next() {
            if flag == "--cfg" {
                cfgs.extend(flags.next().cloned());
            } else if let Some(cfg) = flag.strip_prefix("--cfg=") {
                cfgs.push(cfg.to_owned());
            } else if turns_on_debug_assertions(flag) {
                cfgs.push("debug_assertions".to_owned());
            }
        }
        cfgs
    }

    /// The judge's release of Rust, if `local` may accept code that it does not know yet.
    pub fn rust_older_than(&self, local: &Version) -> Option<RustRelease> {
        let local = RustRelease { major: local.major, minor: local.minor };
        self.rust.filter(|&judges| judges < local)
    }

    /// Whether the judge compiles this edition. If its editions are not known, it may.
    pub fn has_edition(&self, edition: Edition) -> bool {
        self.editions.is_empty() || self.editions.contains(&edition)
    }
}

/// Whether this is `-Cdebug-assertions`, or the same after a separate `-C`.
fn turns_on_debug_assertions(flag: &str) -> bool {
    let value = flag.trim_start_matches("-C").strip_prefix("debug-assertions");
    matches!(value, Some("" | "=y" | "=yes" | "=on" | "=true"))
}

/// A release of Rust, such as 1.89. A patch adds nothing to the language or to std, so `"1.89.1"`
/// is read as the same release.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct RustRelease {
    major: u64,
    minor: u64,
}

impl TryFrom<String> for RustRelease {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let numbers: Result<Vec<u64>, _> = text.split('.').map(str::parse).collect();
        match numbers.as_deref() {
            Ok(&[major, minor] | &[major, minor, _]) => Ok(Self { major, minor }),
            _ => Err(format!("{text:?} is not a version of Rust, such as \"1.89\"")),
        }
    }
}

impl fmt::Display for RustRelease {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)
    }
}

/// The version that a judge has of a crate. It is written as `"0.8.4"`, or as `"0.8"` if the last
/// number is not known.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct OfferedVersion {
    pub lowest: Version,
    pub is_exact: bool,
}

impl TryFrom<String> for OfferedVersion {
    type Error = semver::Error;

    fn try_from(text: String) -> Result<Self, semver::Error> {
        let is_exact = text.matches('.').count() > 1;
        let lowest = if is_exact { text } else { text + ".0" }.parse()?;
        Ok(Self { lowest, is_exact })
    }
}

#[cfg(test)]
mod tests {
    use super::JudgeProfile;
    use serde_json::{Value, json};

    fn profile(keys: Value) -> JudgeProfile {
        serde_json::from_value(keys).unwrap()
    }

    #[test]
    fn cfgs_are_found_in_either_spelling() {
        let flags = ["--cfg", "ONLINE_JUDGE", "-C", "panic=abort", "--cfg=feature=\"fast\""];
        let judge = profile(json!({ "flags": flags }));
        assert_eq!(judge.cfgs(), ["ONLINE_JUDGE", "feature=\"fast\""]);
        let checking = profile(json!({ "flags": ["-C", "debug-assertions=on"] }));
        assert_eq!(checking.cfgs(), ["debug_assertions"]);
    }

    #[test]
    fn only_a_later_release_is_newer_than_the_judges_compiler() {
        for (judges, local, is_older) in [
            (Some("1.89"), "1.95.0", true),
            (Some("1.89"), "1.100.0", true),
            (Some("1.89"), "1.90.0-nightly", true),
            (Some("1.89.0"), "1.89.1", false),
            (Some("1.94"), "1.89.0", false),
            (None, "1.95.0", false),
        ] {
            let judge = profile(json!({ "rust": judges }));
            let local = local.parse().unwrap();
            assert_eq!(judge.rust_older_than(&local).is_some(), is_older, "{judges:?} and {local}");
        }
    }

    #[test]
    fn a_misspelt_key_edition_or_release_is_an_error() {
        for (profile, misspelt) in [
            (json!({ "source-limit": 9 }), "source-limit"),
            (json!({ "editions": ["2022"] }), "2022"),
            (json!({ "rust": "stable" }), "stable"),
        ] {
            let result = serde_json::from_value::<JudgeProfile>(profile);
            assert!(result.unwrap_err().to_string().contains(misspelt));
        }
    }
}
