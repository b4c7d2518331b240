//! What a judge takes, from `xtask/judges.toml`.

use crate::workspace::Workspace;
use crate::{files, text};
use anyhow::{Context, Result};
use cargo_metadata::semver::Version;
use serde::Deserialize;
use std::collections::BTreeMap;

const DEFAULT: &str = "codeforces";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Profile {
    #[serde(skip)]
    pub name: String,
    hosts: Vec<String>,
    /// Empty if they are not known.
    pub editions: Vec<String>,
    pub source_limit_bytes: Option<usize>,
    /// For rustc, beside `-O`.
    pub flags: Vec<String>,
    pub crates: BTreeMap<String, Version>,
    pub sure: bool,
}

impl Profile {
    /// The one that is named, or else the one that serves `url`, or else Codeforces.
    pub fn choose(workspace: &Workspace, named: Option<&str>, url: &str) -> Result<Self> {
        let path = workspace.root.join("xtask/judges.toml");
        let text = if path.exists() {
            files::read_text(&path, 1 << 20)?
        } else {
            include_str!("../../judges.toml").into()
        };
        let mut all: BTreeMap<String, Self> =
            toml::from_str(&text).with_context(|| format!("in {path}"))?;
        let host = format!(".{}", text::host(url));
        let serves =
            |profile: &Self| profile.hosts.iter().any(|own| host.ends_with(&format!(".{own}")));
        let by_url = all.iter().find(|(_, profile)| serves(profile)).map(|(name, _)| name.clone());
        let name = named.map(str::to_lowercase).or(by_url).unwrap_or(DEFAULT.into());
        let profile = all.remove(&name).with_context(|| {
            format!(
                "xtask/judges.toml has no judge `{name}`{}",
                text::suggestion(&name, all.keys().map(String::as_str))
            )
        })?;
        Ok(Self { name, ..profile })
    }

    pub fn sets_online_judge(&self) -> bool {
        self.flags.iter().any(|flag| flag.ends_with("ONLINE_JUDGE"))
    }
}
