//! Fast, checked input and output for competitive programming, on std alone.
//!
//! A solver is one function from a [`Scanner`] to an [`Output`], and [`run()`] is its whole `main`.
//!
//! ```
//! use io_util::{Index, Output, Result, Scanner};
//!
//! fn solve(input: &mut Scanner, output: &mut Output) -> Result<()> {
//!     let (nodes, edges) = input.read()?;
//!     let weights: Vec<i64> = input.vec(nodes)?;
//!     for (Index(from), Index(to)) in input.vec(edges)? {
//!         output.line(weights[from] + weights[to])?;
//!     }
//!     Ok(())
//! }
//!
//! // In a solver: fn main() { io_util::run(solve) }
//! assert_eq!(io_util::run_in_memory(solve, "3 2\n5 6 7\n1 2\n2 3\n")?, "11\n13\n");
//!
//! let error = io_util::run_in_memory(solve, "3 2\n5 six 7\n").unwrap_err();
//! assert_eq!(error.to_string(), "line 2, column 3: expected an integer, found 'six'");
//! # Ok::<(), io_util::Error>(())
//! ```
//!
//! | To read | Call |
//! |---|---|
//! | a number, `char`, `String`, tuple, array or [your own type](Readable) | [`read`](Scanner::read) |
//! | a count; an integer within bounds | [`count`](Scanner::count); [`read_in`](Scanner::read_in) |
//! | a one-based index | [`index`](Scanner::index), or [`Index`] in a tuple |
//! | many values; a table of them | [`vec`](Scanner::vec); [`matrix`](Scanner::matrix) |
//! | more integers than you want to hold | [`rows`](Scanner::rows) |
//! | a word as bytes; a grid of them | [`word`](Scanner::word); [`grid`](Scanner::grid) |
//! | a line | [`line`](Scanner::line), [`raw_line`](Scanner::raw_line) |
//! | a word too long to hold | [`chunks`](Scanner::chunks), [`letters`](Scanner::letters) |
//! | nothing more | [`at_end`](Scanner::at_end), [`expect_end`](Scanner::expect_end) |
//!
//! | To write | Call |
//! |---|---|
//! | a value, or a tuple or list with spaces | [`line`](Output::line); [`print`](Output::print) adds no line break |
//! | a list a line, or a table | [`join`](Output::join) with `"\n"` |
//! | a word or a grid's row, which would print as numbers | [`bytes`](Output::bytes) |
//! | anything formatted | `write!` or `writeln!`; `println!` would overtake the buffer |
//! | a question to an interactor | `line`, then [`flush`](Output::flush) |

#![deny(unsafe_code)]
#![warn(missing_docs)]

mod batch;
mod decimal;
mod error;
mod float;
mod grid;
mod integer;
mod letters;
mod line;
mod output;
mod printable;
mod readable;
mod rows;
mod run;
mod scanner;
pub mod simd;
mod utf16;
mod window;
mod word;

pub use error::{Error, Position, Result};
pub use integer::Integer;
pub use letters::Alphabet;
pub use output::Output;
pub use printable::Printable;
pub use readable::{Index, Readable};
pub use run::{run, run_in_memory};
pub use scanner::Scanner;
