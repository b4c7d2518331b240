//! The workload `queries`, as it is usually written with proconio.

use proconio::{fastout, input, marker::Usize1};

#[fastout]
fn main() {
    input! { queries: usize }
    let mut cells = vec![0; 100_000];
    for _ in 0..queries {
        input! { kind: u8, at: Usize1, value: i64 }
        if kind == 1 {
            cells[at] = value;
        } else {
            println!("{}", cells[at] + value);
        }
    }
}
