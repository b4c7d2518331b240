//! Splits the URL of a problem.

/// The parts of a URL that tell which problem it is, in lower case.
pub struct UrlParts {
    pub host: String,
    /// The segments of the path that are not empty.
    pub path: Vec<String>,
}

impl UrlParts {
    /// People also paste URLs that have no scheme.
    pub fn of(url: &str) -> Self {
        let url = url.split(['?', '#']).next().unwrap_or_default().to_lowercase();
        let without_scheme = url.split_once("://").map_or(url.as_str(), |(_, rest)| rest);
        let mut segments = without_scheme.split('/').filter(|segment| !segment.is_empty());
        let host = segments.next().and_then(|with_port| with_port.split(':').next());
        Self { host: host.unwrap_or_default().into(), path: segments.map(String::from).collect() }
    }

    /// Whether the host is this domain, or one of its subdomains.
    pub fn is_on(&self, domain: &str) -> bool {
        self.host == domain || self.host.ends_with(&format!(".{domain}"))
    }
}

#[cfg(test)]
mod tests {
    use super::UrlParts;

    #[test]
    fn only_the_host_says_whose_a_url_is() {
        for (url, is_on_kattis) in [
            ("https://kattis.com/problems/hello", true),
            ("https://Open.Kattis.com:443/problems/hello", true),
            ("open.kattis.com?problem=hello", true),
            ("https://notkattis.com/problems/hello", false),
            ("https://example.com/kattis.com", false),
        ] {
            assert_eq!(UrlParts::of(url).is_on("kattis.com"), is_on_kattis, "{url}");
        }
    }
}
