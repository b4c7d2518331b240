//! Sums up the figures of several rounds by their median and their quartiles.
//!
//! A mean would follow every slow spell of a shared machine.

use std::time::Duration;

/// Half of the rounds lie between the two quartiles.
#[derive(Debug, PartialEq)]
pub struct Spread {
    pub lower_quartile: f64,
    pub median: f64,
    pub upper_quartile: f64,
}

impl Spread {
    pub fn of_seconds(times: &[Duration]) -> Self {
        Self::of(times.iter().map(Duration::as_secs_f64).collect())
    }

    /// Each time is divided by that of the same round, so that a slow spell touches both sides.
    pub fn of_ratios(times: &[Duration], divisors: &[Duration]) -> Self {
        let rounds = times.iter().zip(divisors);
        Self::of(rounds.map(|(time, divisor)| time.div_duration_f64(*divisor)).collect())
    }

    fn of(mut values: Vec<f64>) -> Self {
        values.sort_by(f64::total_cmp);
        let quartile = |number: usize| values[values.len() * number / 4];
        Self { lower_quartile: quartile(1), median: quartile(2), upper_quartile: quartile(3) }
    }
}

#[cfg(test)]
mod tests {
    use super::Spread;

    #[test]
    fn a_spread_is_the_quartiles() {
        let spread = Spread::of(vec![7.0, 1.0, 5.0, 3.0, 2.0, 6.0, 4.0]);
        assert_eq!(spread, Spread { lower_quartile: 2.0, median: 4.0, upper_quartile: 6.0 });
    }
}
