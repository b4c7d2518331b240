//! The workload `arrays`, as it is usually written with proconio.

use proconio::{fastout, input};

#[fastout]
fn main() {
    input! { tests: usize }
    for _ in 0..tests {
        input! { n: usize, values: [i64; n] }
        println!("{}", values.iter().sum::<i64>());
    }
}
