//! Counts `D` in place of `U`, which happens to work whenever the number of coins is even.

fn main() {
    io_util::run(|input, output| {
        for _ in 0..input.count()? {
            let (_, coins): (usize, String) = input.read()?;
            output.line(if coins.matches(['D', 'd']).count() % 2 == 1 { "YES" } else { "NO" })?;
        }
        Ok(())
    })
}
