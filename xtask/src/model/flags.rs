//! The arguments that a Kattis package gives its output validator.

use bytewise::{Comparison, Mode, Tolerance};

#[derive(Clone, Default, PartialEq)]
pub struct Flags(pub Vec<String>);

impl Flags {
    /// What Kattis's default validator makes of them, and the words that it would not know.
    pub fn read(&self) -> (Comparison, Vec<&str>) {
        let mut comparison = Comparison { ignore_case: true, ..Comparison::default() };
        let (mut absolute, mut relative, mut unknown) = (None, None, Vec::new());
        let mut words = self.0.iter().map(String::as_str).peekable();
        while let Some(word) = words.next() {
            let number = words.peek().and_then(|next| next.parse::<f64>().ok());
            let value = number.filter(|value| value.is_finite() && *value >= 0.0);
            match (word, value) {
                ("case_sensitive", _) => comparison.ignore_case = false,
                ("space_change_sensitive", _) => comparison.mode = Mode::Exact,
                ("float_tolerance", Some(_)) => {
                    (absolute, relative) = (value, words.next().and(value))
                }
                ("float_absolute_tolerance", Some(_)) => absolute = words.next().and(value),
                ("float_relative_tolerance", Some(_)) => relative = words.next().and(value),
                _ => unknown.push(word),
            }
        }
        comparison.tolerance =
            absolute.or(relative).map(|_| Tolerance::Numbers { absolute, relative });
        (comparison, unknown)
    }

    /// `None` if they are all for some other validator.
    pub fn comparison(&self) -> Option<Comparison> {
        let (comparison, unknown) = self.read();
        (unknown.is_empty() || unknown.len() < self.0.len()).then_some(comparison)
    }
}
