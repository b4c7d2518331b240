//! Which online judge a problem is for, from our `judges.toml` and the user's.
//!
//! A judge's flags decide what a solver compiles to. So a file that cannot be read is an error, and
//! the built-in profiles must not stand in for it: the verdicts would be those of another program.

use super::members::Workspace;
use crate::ui::text;
use anyhow::{Context, Result, bail};
use bundler::{JudgeProfile, JudgeProfiles};
use camino::Utf8Path;
use serde::Deserialize;
use serde_json::Value;

/// The profiles for a workspace that has no file of its own.
const BUILT_IN_JUDGES: &str = include_str!("../../judges.toml");

/// The judge of a problem whose URL no profile claims.
const DEFAULT_JUDGE: &str = "codeforces";

const MAX_JUDGES_FILE_BYTES: u64 = 1 << 20;

impl Workspace {
    /// The profile that the user has asked for by name.
    pub fn judge_named(&self, typed: &str) -> Result<JudgeProfile> {
        let profiles = self.judge_profiles()?;
        let name = typed.to_lowercase();
        let Some(profile) = profiles.get(&name) else {
            bail!("judges.toml has no judge `{name}`{}", text::suggestion(&name, profiles.names()));
        };
        Ok(profile.clone())
    }

    /// Our profiles, with the user's own keys in place of ours.
    pub fn judge_profiles(&self) -> Result<&JudgeProfiles> {
        if let Some(profiles) = self.judge_profiles.get() {
            return Ok(profiles);
        }
        let [ours, users] = self.judges_files();
        let mut table = self.read_judges(&ours, BUILT_IN_JUDGES)?;
        merge(&mut table, self.read_judges(&users, "")?);
        let profiles = JudgeProfiles::deserialize(table)?;
        Ok(self.judge_profiles.get_or_init(|| profiles.into()))
    }

    fn read_judges(&self, path: &Utf8Path, if_missing: &str) -> Result<Value> {
        let text = if path.exists() {
            bytewise::read_text(path, MAX_JUDGES_FILE_BYTES)?
        } else {
            if_missing.to_owned()
        };
        let in_the_file = || format!("in {}", self.display_path(path));
        // Each file is checked alone, while a mistake still has a line.
        toml_edit::de::from_str::<JudgeProfiles>(&text).with_context(in_the_file)?;
        toml_edit::de::from_str(&text).with_context(in_the_file)
    }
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
    match profiles.serving(url) {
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

/// A user who never submits to Codeforces may have deleted its profile. Every problem needs a judge
/// all the same, so a stand-in then serves.
fn default_judge(profiles: &JudgeProfiles) -> JudgeProfile {
    match profiles.get(DEFAULT_JUDGE) {
        Some(profile) => profile.clone(),
        None => stand_in_for_default_judge(),
    }
}

/// This cannot come from [`BUILT_IN_JUDGES`], which is compiled from the very file that the user edits.
fn stand_in_for_default_judge() -> JudgeProfile {
    JudgeProfile {
        name: DEFAULT_JUDGE.to_owned(),
        flags: vec!["--cfg".to_owned(), "ONLINE_JUDGE".to_owned()],
        source_limit_bytes: Some(64 << 10),
        ..JudgeProfile::default()
    }
}

#[cfg(test)]
mod tests {
    use super::{BUILT_IN_JUDGES, judge_for_url};
    use bundler::JudgeProfiles;

    fn profiles(text: &str) -> JudgeProfiles {
        toml_edit::de::from_str(text).unwrap()
    }

    #[test]
    fn each_judge_has_its_own_cfgs() {
        let profiles = profiles(BUILT_IN_JUDGES);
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

    #[test]
    fn a_file_without_codeforces_still_gives_every_problem_a_judge() {
        let profiles = profiles("[mine]\nhosts = ['codeforces.com']");
        assert_eq!(judge_for_url(&profiles, "https://codeforces.com/1").name, "mine");
        assert_eq!(judge_for_url(&profiles, "").cfgs(), ["ONLINE_JUDGE"]);
    }
}
