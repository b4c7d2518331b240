//! When one number passes for another.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tolerance {
    /// Absolute, or relative to the answer, whichever is larger. Two integers must be the same.
    Reals(f64),
    /// Kattis's: either one suffices, for integers too.
    Numbers { absolute: Option<f64>, relative: Option<f64> },
}

impl Tolerance {
    pub(crate) fn allows(self, found: &[u8], expected: &[u8]) -> bool {
        let (Some(x), Some(y)) = (number(found), number(expected)) else { return false };
        let error = Some((x - y).abs());
        match self {
            Self::Reals(_) if is_integer(found) && is_integer(expected) => {
                [found, expected].iter().all(|token| matches!(*token, b"0" | b"-0"))
            }
            // The slack forgives binary rounding, as when 0.100001 is held against 0.1 at 1e-6.
            Self::Reals(most) => error <= Some(most * y.abs().max(1.0) * (1.0 + 1e-9)),
            Self::Numbers { absolute, relative } => {
                error <= absolute || error <= relative.map(|most| most * y.abs())
            }
        }
    }
}

fn number(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok().filter(|value: &f64| value.is_finite())
}

/// Of a token that is a number.
fn is_integer(token: &[u8]) -> bool {
    !token.iter().any(|byte| b".eE".contains(byte))
}
