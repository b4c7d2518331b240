//! Names that stand for a way to read in [`input!`](crate::input) and [`read!`](crate::read).
//!
//! None of them has values of its own. Each gives a plain value of another type.
//!
//! ```
//! use io_util::prelude::*;
//!
//! # io_util::check_example("1 0 ab cd\nNew York\n", "", || {
//! input! { vertex: Usize1, shift: Isize1, chars: Chars, bytes: Bytes, city: Line }
//! assert_eq!((vertex, shift), (0, -1));
//! assert_eq!((chars, bytes), (vec!['a', 'b'], b"cd".to_vec()));
//! assert_eq!(city, "New York");
//! # });
//! ```

/// A `usize` that the input counts from 1, given counted from 0. A 0 is bad input.
#[derive(Debug)]
pub enum Usize1 {}

/// An `isize`, less one.
#[derive(Debug)]
pub enum Isize1 {}

/// A word, as a `Vec<char>`. [`Text`](crate::Text) prints it as a word again.
#[derive(Debug)]
pub enum Chars {}

/// A word, as a `Vec<u8>`. [`Text`](crate::Text) prints it as a word again.
#[derive(Debug)]
pub enum Bytes {}

/// The next line as a `String`, with its spaces, and even if it is empty. If the current line has more
/// tokens, it is the rest of that.
///
/// ```
/// use io_util::prelude::*;
///
/// # io_util::check_example("3 New York\r\n  # \r\n\r\n #", "", || {
/// input! { n: usize, city: Line, picture: [Line; n] }
/// assert_eq!(city, "New York");
/// assert_eq!(picture, ["  # ", "", " #"]);
/// # });
/// ```
#[derive(Debug)]
pub enum Line {}
