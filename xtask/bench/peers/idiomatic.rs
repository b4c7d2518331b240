//! The integer workloads with the standard library alone.

use std::io::{self, BufWriter, Write};

fn main() -> io::Result<()> {
    let text = io::read_to_string(io::stdin())?;
    let mut numbers = text.split_ascii_whitespace().map(|word| word.parse::<i64>().unwrap());
    let count = numbers.next().unwrap() as usize;
    let mut output = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    if std::env::args().nth(1).unwrap() == "sum" {
        return writeln!(output, "{}", numbers.take(count).sum::<i64>());
    }
    (0..count)
        .try_for_each(|_| writeln!(output, "{}", numbers.next().unwrap() + numbers.next().unwrap()))
}
