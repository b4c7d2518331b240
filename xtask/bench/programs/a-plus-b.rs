//! The solver on which verify and stress are timed.

fn main() {
    io_util::run(|input, output| {
        let (a, b): (i64, i64) = input.read()?;
        output.line(a + b)
    })
}
