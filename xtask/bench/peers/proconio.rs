//! The integer workloads with proconio, taking its lock once and holding no vector of values.

use proconio::input;
use proconio::source::once::OnceSource;
use std::io::{self, BufWriter, Write};

fn main() -> io::Result<()> {
    let mut source = OnceSource::new(io::stdin().lock());
    let mut output = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    input!(from &mut source, count: usize);
    if std::env::args().nth(1).unwrap() == "sum" {
        let mut total = 0;
        for _ in 0..count {
            input!(from &mut source, value: i32);
            total += i64::from(value);
        }
        return writeln!(output, "{total}");
    }
    for _ in 0..count {
        input!(from &mut source, a: u64, b: u64);
        writeln!(output, "{}", a + b)?;
    }
    Ok(())
}
