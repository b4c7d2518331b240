//! The rule of a published editorial. It forgets that Bob can open brackets too: try `3 2 2`.

fn main() {
    io_util::run(|input, output| {
        for _ in 0..input.count()? {
            let (_turns, a, b): (u64, u64, u64) = input.read()?;
            output.line(u8::from(a >= b))?;
        }
        Ok(())
    })
}
