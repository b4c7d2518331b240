//! The workload `grids`, as it is usually written with proconio.

use proconio::{fastout, input, marker::Chars};

#[fastout]
fn main() {
    input! { tests: usize }
    for _ in 0..tests {
        input! { height: usize, _width: usize, grid: [Chars; height] }
        println!("{}", grid.iter().flatten().filter(|&&cell| cell == '#').count());
    }
}
