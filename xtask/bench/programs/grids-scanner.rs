//! `grids`, without the macros.

fn main() {
    io_util::run(|input, output| {
        for _ in 0..input.count()? {
            let (height, _width): (usize, usize) = input.read()?;
            let grid: Vec<Vec<char>> = input.vec(height)?;
            output.line(grid.iter().flatten().filter(|&&cell| cell == '#').count())?;
        }
        Ok(())
    })
}
