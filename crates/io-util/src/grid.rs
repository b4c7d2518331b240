//! Reads tables of characters and of values.
//!
//! Nothing is allocated ahead from the sizes, since they come from the input and may be false.

use crate::{Error, Readable, Result, Scanner};

impl Scanner<'_> {
    /// Reads `rows` words of exactly `columns` bytes each.
    ///
    /// ```
    /// let maze = io_util::Scanner::from("#.#\n..#\n").grid(2, 3)?;
    /// assert_eq!(maze, [b"#.#", b"..#"]);
    /// # Ok::<(), io_util::Error>(())
    /// ```
    pub fn grid(&mut self, rows: usize, columns: usize) -> Result<Vec<Vec<u8>>> {
        let expected = format!("a row of {columns} cells");
        let mut grid = Vec::new();
        for _ in 0..rows {
            self.seek_token(&expected)?;
            let mut row = Vec::new();
            // A row that is too long is given up early, so that it cannot fill the memory.
            while row.len() <= columns {
                let chunk = self.next_chunk()?;
                if chunk.is_empty() {
                    break;
                }
                row.extend_from_slice(chunk);
            }
            if row.len() != columns {
                return Err(Error::expected(self.position(), &expected, &row));
            }
            grid.push(row);
        }
        Ok(grid)
    }

    /// Reads `rows` rows of `columns` values each. With no columns there are no rows.
    ///
    /// ```
    /// let costs: Vec<Vec<u32>> = io_util::Scanner::from("1 2 3\n4 5 6\n").matrix(2, 3)?;
    /// assert_eq!(costs, [[1, 2, 3], [4, 5, 6]]);
    /// # Ok::<(), io_util::Error>(())
    /// ```
    pub fn matrix<T: Readable>(&mut self, rows: usize, columns: usize) -> Result<Vec<Vec<T>>> {
        // Empty rows would take memory for a count with no data behind it.
        if columns == 0 {
            return Ok(Vec::new());
        }
        (0..rows).map(|_| self.vec(columns)).collect()
    }
}
