//! A problem's contest and its label there, such as `cf2000` and `b`.
//!
//! These only help the user to name a problem, so a wrong guess can never change a verdict.

use super::url::UrlParts;
use cargo_metadata::Package;

/// The end of a crate's name counts as a label only if it is this short, as in `round7-b2`.
const MAX_SUFFIX_LENGTH: usize = 3;

/// Where a problem stands in a contest. A problem from an archive has no label.
#[derive(Debug, PartialEq)]
pub struct ContestPlace {
    pub contest: String,
    pub label: Option<String>,
}

/// The URL of a task on one of the two judges whose URLs name its contest. All is in lower case.
#[derive(Debug, PartialEq)]
pub enum TaskUrl {
    /// One problem has several URLs there, and they all agree in these two. The page that shows all of
    /// a contest's problems has no label.
    Codeforces { contest: String, label: Option<String> },
    /// The end of a task's id need not be its label: `arc058_a` is problem C of `abc042`.
    AtCoder { contest: String, task: String },
}

impl ContestPlace {
    /// The places by which a problem can be named, the surest first.
    ///
    /// A manifest need not state one. Then it comes from the URL, or else from a name that looks as if
    /// it had come from a URL.
    pub fn all_of(package: &Package) -> Vec<Self> {
        let stored = |key: &str| package.metadata["problem"][key].as_str().map(String::from);
        let by_url =
            TaskUrl::parse(&stored("url").unwrap_or_default()).and_then(TaskUrl::into_place);
        let by_name = if by_url.is_none() { Self::from_name(&package.name) } else { None };

        let surest = match (stored("contest"), stored("label")) {
            (None, None) => by_url,
            (Some(contest), None) => Some(Self { contest, label: by_url.and_then(|it| it.label) }),
            (contest, label) => {
                let contest = contest.or(by_url.map(|place| place.contest));
                Some(Self { contest: contest.unwrap_or_default(), label })
            }
        };
        surest.into_iter().chain(by_name).collect()
    }

    /// The contest that a problem is in, if it is in any.
    pub fn contest_of(package: &Package) -> Option<String> {
        let mut contests = Self::all_of(package).into_iter().map(|place| place.contest);
        contests.find(|contest| !contest.is_empty())
    }

    /// Whether `typed` names its contest. A folder's `round_1A` does for `round-1a`.
    pub fn is_in_contest(&self, typed: &str) -> bool {
        let plain = |name: &str| name.to_lowercase().replace(['_', ' '], "-");
        plain(&self.contest) == plain(typed)
    }

    fn from_name(name: &str) -> Option<Self> {
        let (contest, label) = name.rsplit_once('-')?;
        let has_a_number = contest.contains(|c: char| c.is_ascii_digit());
        let looks_like_one = has_a_number && label.len() <= MAX_SUFFIX_LENGTH;
        looks_like_one.then(|| Self { contest: contest.into(), label: Some(label.into()) })
    }
}

impl TaskUrl {
    pub fn parse(url: &str) -> Option<Self> {
        let url = UrlParts::of(url);
        let segments: Vec<&str> = url.path.iter().map(String::as_str).collect();
        // Its mirrors have other top-level domains.
        let is_codeforces = url.host.split('.').any(|name| name == "codeforces");

        Some(match segments[..] {
            [.., "problem", contest, label] | [.., contest, "problem", label] if is_codeforces => {
                let contest = format!("cf{}", plain_word(contest)?);
                Self::Codeforces { contest, label: Some(plain_word(label)?) }
            }
            [.., contest, "problems"] if is_codeforces => {
                Self::Codeforces { contest: format!("cf{}", plain_word(contest)?), label: None }
            }
            [.., "contests", contest, "tasks", task] if url.is_on("atcoder.jp") => {
                Self::AtCoder { contest: plain_word(contest)?, task: plain_word(task)? }
            }
            _ => return None,
        })
    }

    /// The place, as far as the URL alone can tell it.
    pub fn into_place(self) -> Option<ContestPlace> {
        let (contest, label) = match self {
            Self::Codeforces { contest, label } => (contest, label?),
            Self::AtCoder { contest, task } => (contest, task.rsplit('_').next()?.to_owned()),
        };
        Some(ContestPlace { contest, label: Some(label) })
    }
}

fn plain_word(word: &str) -> Option<String> {
    let is_plain = word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    is_plain.then(|| word.to_owned())
}

#[cfg(test)]
mod tests {
    use super::TaskUrl;

    #[test]
    fn places_come_from_urls() {
        for (url, expected) in [
            ("https://codeforces.com/contest/2000/problem/B", Some("cf2000 b")),
            ("https://m1.codeforces.com/problemset/problem/1972/B2?locale=en", Some("cf1972 b2")),
            ("https://codeforces.com/gym/106049/problem/F/", Some("cf106049 f")),
            ("https://atcoder.jp/contests/abc300/tasks/abc300_a", Some("abc300 a")),
            ("https://codeforces.com/contest/1/problem/..", None),
            ("https://example.com/contest/1/problem/A", None),
        ] {
            let place = TaskUrl::parse(url).and_then(TaskUrl::into_place);
            let words = place.map(|place| format!("{} {}", place.contest, place.label.unwrap()));
            assert_eq!(words.as_deref(), expected, "{url}");
        }
    }
}
