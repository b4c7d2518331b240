//! Which online judge a problem is for, from our `judges.toml` and the user's.
//!
//! A judge's flags decide what a solver compiles to. So a file that cannot be read is an error, and
//! the built-in profiles must not stand in for it: the verdicts would be those of another program.

use super::url::UrlParts;
use crate::ui::text;
use anyhow::{Context, Result, bail};
use bundler::JudgeProfile;
use camino::Utf8Path;
use serde::Deserialize;
use serde_json::Value;
use std::collections::BTreeMap;

const BUILT_IN_JUDGES: &str = include_str!("../../judges.toml");

/// Where the user adds profiles, or overrides single keys of ours.
pub const USERS_JUDGES_FILE: &str = ".config/xtask/judges.toml";

/// The judge of a problem whose URL no profile claims.
const DEFAULT_JUDGE: &str = "codeforces";

const MAX_JUDGES_FILE_BYTES: u64 = 1 << 20;

/// Every known judge, by its name.
pub type JudgeProfiles = BTreeMap<String, JudgeProfile>;

/// Our profiles, with the user's own keys in place of ours.
pub fn read_judge_profiles(root: &Utf8Path) -> Result<JudgeProfiles> {
    let path = root.join(USERS_JUDGES_FILE);
    if !path.exists() {
        return with_overrides("");
    }
    let text = bytewise::read_text(&path, MAX_JUDGES_FILE_BYTES)?;
    with_overrides(&text).context(format!("in {USERS_JUDGES_FILE}"))
}

fn with_overrides(users_text: &str) -> Result<JudgeProfiles> {
    // The user's file is checked alone, while a mistake still has a line.
    toml_edit::de::from_str::<JudgeProfiles>(users_text)?;
    let mut table = toml_edit::de::from_str(BUILT_IN_JUDGES)?;
    merge(&mut table, toml_edit::de::from_str(users_text)?);
    let mut profiles = JudgeProfiles::deserialize(table)?;
    for (name, profile) in &mut profiles {
        profile.name.clone_from(name);
    }
    Ok(profiles)
}

/// Puts each key of `overrides` into `base`. Only tables are merged, so a list is replaced whole.
fn merge(base: &mut Value, overrides: Value) {
    match (base, overrides) {
        (Value::Object(base), Value::Object(overrides)) => {
            for (key, value) in overrides {
                merge(base.entry(key).or_insert(Value::Null), value);
            }
        }
        (base, value) => *base = value,
    }
}

/// The judge of a problem with this URL, which is empty if the problem has none.
pub fn judge_for_url(profiles: &JudgeProfiles, url: &str) -> JudgeProfile {
    if url.is_empty() {
        return default_judge(profiles);
    }
    match judge_serving(profiles, url) {
        Some(profile) => profile.clone(),
        // The problem is on some other judge, so all that the default says of it is only a guess.
        None => JudgeProfile {
            rust: None,
            editions: Vec::new(),
            sure: false,
            ignores_case: false,
            ..default_judge(profiles)
        },
    }
}

/// The judge that has this URL on one of its hosts.
pub fn judge_serving<'a>(profiles: &'a JudgeProfiles, url: &str) -> Option<&'a JudgeProfile> {
    let url = UrlParts::of(url);
    profiles.values().find(|profile| profile.hosts.iter().any(|domain| url.is_on(domain)))
}

/// The profile that the user has asked for by name.
pub fn judge_named(profiles: &JudgeProfiles, typed: &str) -> Result<JudgeProfile> {
    let name = typed.to_lowercase();
    let Some(profile) = profiles.get(&name) else {
        let names = profiles.keys().map(String::as_str);
        bail!("judges.toml has no judge `{name}`{}", text::suggestion(&name, names));
    };
    Ok(profile.clone())
}

fn default_judge(profiles: &JudgeProfiles) -> JudgeProfile {
    profiles.get(DEFAULT_JUDGE).expect("it is built in").clone()
}

#[cfg(test)]
mod tests {
    use super::{JudgeProfiles, judge_for_url, with_overrides};

    fn profiles(text: &str) -> JudgeProfiles {
        with_overrides(text).unwrap()
    }

    #[test]
    fn each_judge_has_its_own_cfgs() {
        let profiles = profiles("");
        for (url, name, cfgs) in [
            ("https://codeforces.com/contest/1/problem/A", "codeforces", &["ONLINE_JUDGE"][..]),
            ("https://atcoder.jp/contests/abc300/tasks/abc300_a", "atcoder", &["atcoder"]),
            ("https://open.kattis.com/problems/hello", "kattis", &[]),
            ("https://judge.yosupo.jp/problem/aplusb", "library-checker", &[]),
            ("https://www.luogu.com.cn/problem/P1001", "luogu", &["ONLINE_JUDGE"]),
            ("https://yukicoder.me/problems/no/1", "yukicoder", &["ONLINE_JUDGE"]),
        ] {
            let judge = judge_for_url(&profiles, url);
            assert_eq!(judge.name, name);
            assert_eq!(judge.cfgs(), cfgs);
        }
    }

    #[test]
    fn an_unknown_host_gets_the_flags_of_codeforces_and_a_limit_that_only_warns() {
        let profiles = profiles("[codeforces]\nflags = ['--cfg=edited']\nrust = '1.89'");
        let without_url = judge_for_url(&profiles, "");
        assert_eq!(without_url.cfgs(), ["edited"]);
        assert!(without_url.sure);

        let elsewhere = judge_for_url(&profiles, "https://example.com/1");
        assert_eq!(elsewhere.cfgs(), ["edited"]);
        assert!(!elsewhere.sure && elsewhere.rust.is_none());
    }
}
