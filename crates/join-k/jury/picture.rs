//! The board at the start, turned and settled, side by side.

use super::rules::{Board, DIRECTIONS, Places};
use io_util::{Output, Result};
use jury_kit::Paint;

/// Three boards of this size fill 120 columns.
const WIDEST: usize = 12;
/// Larger boards take one column a cell, and show their lines in capitals.
const WIDEST_PACKED: usize = 50;

pub fn draw(case: usize, start: &Board, k: usize, output: &mut Output) -> Result<()> {
    let size = start.0.len();
    let turned = start.turned();
    let settled = turned.settled();
    let lines = settled.lines(k, &DIRECTIONS);
    let none = Places::new();
    output.line(Paint::Bold.on(format!("Case #{case}: {} (K = {k})", settled.winner(&lines))))?;
    if size > WIDEST_PACKED {
        return writeln!(output, "  too large to draw: N is over {WIDEST_PACKED}\n");
    }

    let (indent, width, legend) = match size {
        ..=WIDEST => ("   ", 3 * size, "settled"),
        _ => ("  ", size, "settled, lines in capitals"),
    };
    let gap = " ".repeat(width.max(7) + 2 - width);
    let column = width + gap.len();
    writeln!(output, "{indent}{:column$}{:column$}{legend}", "start", "turned")?;
    for row in 0..size {
        let boards = [(start, &none), (&turned, &none), (&settled, &lines)];
        let text = boards.map(|(board, lines)| cells(board, row, lines)).join(&gap);
        writeln!(output, "  {}", text.trim_end())?;
    }
    output.line("")
}

fn cells(board: &Board, row: usize, lines: &Places) -> String {
    let cell = |(column, &cell): (usize, &u8)| {
        let paint = match cell {
            b'R' => Paint::Red,
            b'B' => Paint::Blue,
            _ => Paint::Dim,
        };
        let cell = char::from(cell);
        match (board.0.len() <= WIDEST, lines.contains(&(row, column))) {
            (true, true) => Paint::Bold.on(paint.on(format!("[{cell}]"))),
            (true, false) => format!(" {} ", paint.on(cell)),
            (false, true) => Paint::Bold.on(paint.on(cell)),
            (false, false) => paint.on(cell.to_ascii_lowercase()),
        }
    };
    board.0[row].iter().enumerate().map(cell).collect()
}
