//! `arrays`, without the macros.

fn main() {
    io_util::run(|input, output| {
        for _ in 0..input.count()? {
            let values: Vec<i64> = input.list()?;
            output.line(values.iter().sum::<i64>())?;
        }
        Ok(())
    })
}
