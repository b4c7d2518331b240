//! Fast, checked input and output for competitive programming, on std alone.
//!
//! ```
//! use io_util::prelude::*;
//!
//! # io_util::check_example("3\n1 2\n1 3\n2 5 7", "3 5 7\n", || {
//! buffered(|| {
//!     input! { n: usize, edges: [(Usize1, Usize1); n - 1] }
//!     let queries = read!([i64]);
//!     out!(edges.len() + 1, queries);
//! })
//! # });
//! ```
//!
//! [`input!`] and [`read!`] read, [`out!`] prints, and [`buffered()`] makes that quick. They work in
//! any closure, function or thread. Bad input ends the program with a message such as
//! `error: line 2, column 3: expected an integer, found 'six'`.
//!
//! # Without the macros
//!
//! The macros are a thin layer over a [`Scanner`] and an [`Output`], whose methods return a
//! [`Result`]. Use those to check an input closely, to read it in constant memory, or in a jury. A
//! solver is then one function from the first to the second, and [`run()`] is its whole `main`
//! ([`run_files`], if the judge names files). One program cannot use both ways.
//!
//! ```no_run
//! io_util::run(|input, output| output.line(input.list::<i64>()?.iter().sum::<i64>()))
//! ```
//!
//! A weighted graph. An [`Index`] is counted from 1 in the input, and from 0 here.
//!
//! ```
//! # use io_util::{Index};
//! # let printed = io_util::run_in_memory(|input, output| {
//! let mut next = vec![vec![]; input.count()?];
//! for (from, Index(to), cost) in input.list::<(Index, _, u64)>()? {
//!     next[from].push((to, cost));
//! }
//! # output.line(&next[0])
//! # }, "3 2\n1 2 7\n1 3 9")?;
//! # assert_eq!(printed, "1 7 2 9\n");
//! # Ok::<(), io_util::Error>(())
//! ```
//!
//! A grid of characters, read, changed and printed:
//!
//! ```
//! # use io_util::{Word};
//! # let printed = io_util::run_in_memory(|input, output| {
//! let [height, _width] = input.read()?;
//! let mut grid: Vec<Word> = input.vec(height)?;
//! grid[0][1] = '#';
//! output.lines(grid)
//! # }, "2 2\n..\n.#")?;
//! # assert_eq!(printed, ".#\n.#\n");
//! # Ok::<(), io_util::Error>(())
//! ```
//!
//! Queries of several kinds:
//!
//! ```
//! # use io_util::{Index};
//! # let printed = io_util::run_in_memory(|input, output| {
//! # let mut values = [0; 2];
//! for _ in 0..input.count()? {
//!     match input.read()? {
//!         (1, Index(at)) => values[at] = input.read()?,
//!         (_, Index(at)) => output.line(values[at])?,
//!     }
//! }
//! # Ok(())
//! # }, "2\n1 2 5\n2 2")?;
//! # assert_eq!(printed, "5\n");
//! # Ok::<(), io_util::Error>(())
//! ```
//!
//! Many test cases:
//!
//! ```
//! # let printed = io_util::run_in_memory(|input, output| {
//! for _ in 0..input.count()? {
//!     output.line(input.list::<i64>()?.iter().sum::<i64>())?;
//! }
//! # Ok(())
//! # }, "2\n1\n5\n2\n3 4")?;
//! # assert_eq!(printed, "5\n7\n");
//! # Ok::<(), io_util::Error>(())
//! ```
//!
//! YES or NO:
//!
//! ```
//! # let printed = io_util::run_in_memory(|input, output| {
//! let (a, b): (u64, u64) = input.read()?;
//! output.yes_no(a < b)
//! # }, "1 2")?;
//! # assert_eq!(printed, "YES\n");
//! # Ok::<(), io_util::Error>(())
//! ```
//!
//! A matrix:
//!
//! ```
//! # let printed = io_util::run_in_memory(|input, output| {
//! let (rows, columns) = input.read()?;
//! let cells = input.matrix::<i64>(rows, columns)?;
//! output.lines(cells)
//! # }, "2 2\n1 2\n3 4")?;
//! # assert_eq!(printed, "1 2\n3 4\n");
//! # Ok::<(), io_util::Error>(())
//! ```
//!
//! Real numbers, to nine places:
//!
//! ```
//! # let printed = io_util::run_in_memory(|input, output| {
//! let (x, y): (f64, f64) = input.read()?;
//! output.fixed(x.hypot(y), 9)
//! # }, "3 4")?;
//! # assert_eq!(printed, "5.000000000\n");
//! # Ok::<(), io_util::Error>(())
//! ```
//!
//! A dialogue with an interactor:
//!
//! ```
//! # let printed = io_util::run_in_memory(|input, output| {
//! # let guess = 5;
//! output.send(("?", guess))?;
//! let reply: char = input.read()?;
//! # output.line(reply)
//! # }, "<")?;
//! # assert_eq!(printed, "? 5\n<\n");
//! # Ok::<(), io_util::Error>(())
//! ```
//!
//! # Every method
//!
//! | To read | Call |
//! |---|---|
//! | a number, `char`, [`Word`], `String`, [`Index`], tuple, array or [your own type](Readable) | [`read`](Scanner::read) |
//! | a count; an integer within a range; a checked index | [`count`](Scanner::count); [`read_in`](Scanner::read_in); [`index`](Scanner::index) |
//! | a count and so many values; values alone; a table | [`list`](Scanner::list); [`vec`](Scanner::vec); [`matrix`](Scanner::matrix) |
//! | a word as bytes; a grid of them | [`word`](Scanner::word); [`grid`](Scanner::grid) |
//! | a line | [`line`](Scanner::line), [`raw_line`](Scanner::raw_line) |
//! | more than you want to hold | [`rows`](Scanner::rows); [`chunks`](Scanner::chunks), [`tally`](Scanner::tally), [`masks`](Scanner::masks) |
//! | nothing more | [`at_end`](Scanner::at_end), [`expect_end`](Scanner::expect_end) |
//!
//! | To write | Call |
//! |---|---|
//! | a value, or a tuple, list or set with spaces | [`line`](Output::line); [`print`](Output::print) adds no line break |
//! | an iterator: on a line; a line each; parted otherwise | [`spaced`](Output::spaced); [`lines`](Output::lines); [`join`](Output::join) |
//! | a `bool`; an `Option`; a real number | [`yes_no`](Output::yes_no); [`line_or`](Output::line_or); [`fixed`](Output::fixed) |
//! | anything else; bytes as text | [`display`](Output::display), `writeln!`; [`bytes`](Output::bytes) |
//! | a question to an interactor | [`send`](Output::send), or [`flush`](Output::flush) |

// Notes for whoever changes this crate:
//
// - It must compile on Rust 1.70 with std alone, because it goes into every bundle.
// - A bundle holds the code that its solver uses, without comments. Names and code cost bytes
//   against a judge's source limit, so explanations belong in comments. For the same reason, an
//   item of a private module is `pub` and not `pub(crate)`. The list below says what is exported.
// - xtask sets the cfg `xtask_judged` in the build that it judges, and so in the bundle. What only a
//   person at a terminal needs stands under `cfg(not(xtask_judged))`.
// - The macros start in `input.rs` and `out.rs`, and `shared.rs` holds their streams.
// - Reading has a fast path, which takes only the usual case and never waits, and a slow path,
//   which takes everything else and makes every error. `window.rs` is the place to start.

#![deny(unsafe_code)]
#![warn(missing_docs)]

mod answers;
#[cfg(not(xtask_judged))]
mod arguments;
mod batch;
mod bounds;
mod buffered;
mod debug;
mod decimal;
mod digit_table;
#[cfg(not(xtask_judged))]
mod encoding;
mod error;
#[cfg(xtask_quick)]
mod failed_read;
mod failure;
mod files;
mod float;
mod forms;
mod grid;
mod index;
mod input;
mod integer;
mod letters;
mod line;
pub mod marker;
mod out;
mod output;
mod parsing;
mod printable;
mod readable;
mod rows;
mod run;
mod scanner;
mod shared;
pub mod simd;
mod style;
mod token;
mod window;
mod word;

pub use bounds::Bounds;
pub use buffered::{at_end, buffered, buffered_files, exit};
pub use error::{Error, Position, Result};
pub use forms::{Fixed, Letters, Lines, Text, YesNo, YESNO};
pub use index::Index;
pub use integer::Integer;
pub use letters::Alphabet;
pub use output::Output;
pub use printable::Printable;
pub use readable::Readable;
pub use run::{run, run_files, run_in_memory};
pub use scanner::Scanner;
pub use word::Word;

// These are only for the macros' expansions, their examples and jury-kit. Any release may change them.
#[doc(hidden)]
pub use buffered::check_example;
#[doc(hidden)]
pub use input::{Kind, Reader};
#[doc(hidden)]
pub use out::{print_line, Choose, Value};
#[doc(hidden)]
pub use shared::with_input;
#[doc(hidden)]
pub use style::declare_style;

/// All that a solver needs to use the macros: `use io_util::prelude::*;`.
pub mod prelude {
    pub use crate::marker::*;
    pub use crate::{at_end, buffered, buffered_files, exit, input, out, read};
    pub use crate::{Fixed, Lines, Text, YesNo, YESNO};
}
