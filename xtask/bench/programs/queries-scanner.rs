//! `queries`, without the macros.

use io_util::Index;

fn main() {
    io_util::run(|input, output| {
        let mut cells = vec![0; 100_000];
        for _ in 0..input.count()? {
            let (kind, Index(at), value): (u8, Index, i64) = input.read()?;
            if kind == 1 {
                cells[at] = value;
            } else {
                output.line(cells[at] + value)?;
            }
        }
        Ok(())
    })
}
