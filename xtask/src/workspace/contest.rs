//! A problem's contest and label, such as `cf2000` and `b`.

use crate::text;
use cargo_metadata::Package;

/// As in `cf2000-b`, for the judges whose URLs say that much.
pub fn short_name(url: &str) -> Option<String> {
    let (host, url) =
        (format!(".{}", text::host(url)), url.split(['?', '#']).next()?.to_lowercase());
    let steps = Vec::from_iter(url.split('/').filter(|step| !step.is_empty()));
    let name = match steps[..] {
        [.., "problem", contest, label] | [.., contest, "problem", label]
            if host.contains(".codeforces.") =>
        {
            format!("cf{contest}-{label}")
        }
        [.., "contests", contest, "tasks", task] if host.ends_with(".atcoder.jp") => {
            format!("{contest}-{}", task.rsplit('_').next()?)
        }
        _ => return None,
    };
    name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte)).then_some(name)
}

/// By its URL, or else by a name that looks as if it came from one.
pub fn contest_and_label(package: &Package) -> Option<(String, String)> {
    let name = package.metadata["problem"]["url"].as_str().and_then(short_name);
    let (contest, label) = name.as_ref().unwrap_or(&package.name).rsplit_once('-')?;
    let looks_so = contest.contains(|c: char| c.is_ascii_digit()) && label.len() <= 3;
    (name.is_some() || looks_so).then(|| (contest.into(), label.into()))
}

#[cfg(test)]
mod tests {
    #[test]
    fn names_come_from_urls() {
        for (url, name) in [
            ("https://codeforces.com/contest/2000/problem/B", Some("cf2000-b")),
            ("https://m1.codeforces.com/problemset/problem/1972/B2?locale=en", Some("cf1972-b2")),
            ("https://codeforces.com/gym/106049/problem/F/", Some("cf106049-f")),
            ("https://atcoder.jp/contests/abc300/tasks/abc300_a", Some("abc300-a")),
            ("https://codeforces.com/contest/1/problem/..", None),
            ("https://example.com/contest/1/problem/A", None),
        ] {
            assert_eq!(super::short_name(url).as_deref(), name, "{url}");
        }
    }
}
