//! Says which problem a task from the browser is, and where it stands in its contest.
//!
//! Two different problems must never be taken for one, or the second would be lost. The other mistake
//! only costs a spare crate, so in doubt two tasks are different.

use crate::scaffold::name;
use crate::workspace::{ContestPlace, TaskUrl};
use packages::{Batch, BrowserTask};

/// The longest word that is taken for a label, such as `P12`. On AtCoder any word is one.
const MAX_LABEL_LENGTH: usize = 4;

/// What tells a problem from every other.
#[derive(Debug, PartialEq, Eq, Hash)]
pub enum Identity {
    Codeforces {
        contest: String,
        label: String,
    },
    /// A task that two contests share has a label in each, and so gets a crate for each.
    AtCoder {
        contest: String,
        task: String,
    },
    /// The URL is not enough: some judges show all of a contest's problems on one page.
    Other {
        url: String,
        title: String,
    },
}

impl Identity {
    pub fn of(title: &str, url: &str) -> Self {
        let other = || Self::Other { url: url.to_owned(), title: title.to_owned() };
        match TaskUrl::parse(url) {
            Some(TaskUrl::AtCoder { contest, task }) => Self::AtCoder { contest, task },
            Some(TaskUrl::Codeforces { contest, label }) => match label.or(label_in_title(title)) {
                Some(label) => Self::Codeforces { contest, label },
                None => other(),
            },
            None => other(),
        }
    }

    /// Whether its contest and its label make a name that is quicker to type than its title.
    pub fn has_short_name(&self) -> bool {
        !matches!(self, Self::Other { .. })
    }
}

/// Writes a task's contest and label into its settings.
pub fn add_place(task: &mut BrowserTask) {
    let Some(place) = find_place(task) else { return };
    let settings = &mut task.problem.settings;
    // A problem from Codeforces' page of all problems gets its own page, which one can submit to.
    if let Some(TaskUrl::Codeforces { label: None, .. }) = TaskUrl::parse(&settings.url)
        && let Some((contests_page, _)) = settings.url.rsplit_once("/problems")
        && let Some(label) = &place.label
    {
        settings.url = format!("{contests_page}/problem/{}", label.to_uppercase());
    }
    settings.contest = Some(place.contest);
    settings.label = place.label;
}

fn find_place(task: &BrowserTask) -> Option<ContestPlace> {
    let title = &task.problem.settings.title;
    let url = &task.problem.settings.url;
    let (contest, label) = match Identity::of(title, url) {
        Identity::Codeforces { contest, label } => (contest, Some(label)),
        Identity::AtCoder { contest, .. } => match title.split_once(" - ") {
            Some((label, _)) if is_word(label) => (contest, Some(label.to_lowercase())),
            _ => return TaskUrl::parse(url)?.into_place(),
        },
        Identity::Other { .. } => {
            let label = label_in_title(title)
                .or(label_in_url(url))
                .or(task.batch.as_ref().and_then(label_in_batch));
            let contest =
                contest_in_group(&task.group).or(label.as_ref().map(|_| "contest".into()));
            (contest?, label)
        }
    };
    Some(ContestPlace { contest, label })
}

/// `nwerc-2021`, for `Kattis - NWERC 2021`. A group that names only the judge stands for its archive.
fn contest_in_group(group: &str) -> Option<String> {
    let (judge, contest) = group.split_once(" - ").unwrap_or((group, ""));
    name::slug(contest).or(name::slug(judge))
}

/// The label that starts a title such as `B. Sum`, `B2 - Sum`, `Problem B - Sum` or `3:Sum`.
fn label_in_title(title: &str) -> Option<String> {
    let title = title.strip_prefix("Problem ").unwrap_or(title);
    let end = title.find(|character: char| !character.is_ascii_alphanumeric())?;
    let (word, rest) = title.split_at(end);
    let is_set_apart = [". ", " - ", ":"].iter().any(|separator| rest.starts_with(separator));
    (is_set_apart && looks_like_label(word)).then(|| word.to_lowercase())
}

/// The label that ends a URL such as `https://cses.fi/241/task/B`. A number there is only an id.
fn label_in_url(url: &str) -> Option<String> {
    let last = url.trim_end_matches('/').rsplit('/').next()?;
    let is_label = last.starts_with(|first: char| first.is_ascii_uppercase()) && last.len() <= 2;
    (is_label && looks_like_label(last)).then(|| last.to_lowercase())
}

/// A contest's tasks come in order, so the third is `c`, and the 27th is `aa`.
fn label_in_batch(batch: &Batch) -> Option<String> {
    if batch.size < 2 {
        return None;
    }
    let mut label = String::new();
    let mut number = batch.index + 1;
    while number > 0 {
        number -= 1;
        label.insert(0, char::from(b'a' + (number % 26) as u8));
        number /= 26;
    }
    Some(label)
}

/// Whether a word is at most one letter and then digits. That rules out `Mr` in `Mr. Kitayuta`.
fn looks_like_label(word: &str) -> bool {
    let digits = word.strip_prefix(|first: char| first.is_ascii_alphabetic()).unwrap_or(word);
    (1..=MAX_LABEL_LENGTH).contains(&word.len()) && digits.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_word(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

#[cfg(test)]
mod tests {
    use super::{Batch, BrowserTask, Identity, add_place};

    /// The contest and the label of the 28th task of a batch.
    fn place(title: &str, url: &str, group: &str) -> String {
        let mut task = BrowserTask {
            problem: Default::default(),
            samples: Vec::new(),
            group: group.to_owned(),
            batch: Some(Batch { id: String::new(), size: 30, index: 27 }),
        };
        task.problem.settings.title = title.to_owned();
        task.problem.settings.url = url.to_owned();
        add_place(&mut task);
        let settings = task.problem.settings;
        format!("{} {}", settings.contest.unwrap(), settings.label.unwrap())
    }

    #[test]
    fn every_judges_contest_has_labels() {
        for (title, url, group, expected) in [
            ("C - Iroha", "https://atcoder.jp/contests/abc042/tasks/arc058_a", "", "abc042 c"),
            ("ABC086A - Odd", "https://atcoder.jp/contests/abs/tasks/abc086_a", "", "abs abc086a"),
            ("B2. Sum", "https://codeforces.com/contest/7/problems?locale=en", "", "cf7 b2"),
            ("B - Sum", "https://vjudge.net/contest/1#problem/B", "Virtual Judge - Cup", "cup b"),
            ("Problem C - Sum", "https://kattis.com/x/problems/sum", "Kattis - Cup V", "cup-v c"),
            ("Sum", "https://cses.fi/241/task/D", "CSES - Open 2019", "open-2019 d"),
            ("Mr. Sum", "https://example.com/1914", "Example", "example ab"),
        ] {
            assert_eq!(place(title, url, group), expected);
        }
    }

    #[test]
    fn only_the_same_problem_has_the_same_identity() {
        let own_page = Identity::of("B. Sum", "https://codeforces.com/problemset/problem/7/B");
        let page_of_all = "https://codeforces.com/contest/7/problems";
        assert_eq!(own_page, Identity::of("B. Сумма", page_of_all));
        assert_ne!(own_page, Identity::of("C. Sum", page_of_all));

        let abc =
            |task| Identity::of("", &format!("https://atcoder.jp/contests/abc042/tasks/{task}"));
        assert_ne!(abc("abc042_a"), abc("arc058_a"));
        let one_page = "https://example.com/round.pdf";
        assert_ne!(Identity::of("Sum", one_page), Identity::of("Product", one_page));
    }
}
