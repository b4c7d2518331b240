//! What every jury shares.
//!
//! A problem's *jury* is the side that knows the rules. It generates inputs, answers them by brute
//! force, explains, and may check or interact. Each role is a plain function, and each is optional.
//! A role reads and writes through its arguments, and cannot use io-util's macros.
//!
//! ```no_run
//! use io_util::{Output, Result, Scanner};
//! use jury_kit::{Draw, Jury};
//!
//! fn main() {
//!     Jury::default().generator(generate).answer(answer).run()
//! }
//!
//! fn generate(draw: &mut Draw, input: &mut Output) -> Result<()> {
//!     let values = draw.list(1..=10, |draw| draw.int(-100..=100));
//!     input.line(values.len())?;
//!     input.line(values)
//! }
//!
//! fn answer(input: &mut Scanner, output: &mut Output) -> Result<()> {
//!     output.line(input.list::<i64>()?.iter().sum::<i64>())
//! }
//! ```

#![deny(unsafe_code)]
#![warn(missing_debug_implementations, missing_docs)]

mod command_line;
mod draw;
mod jury;
mod paint;
mod ruling;
mod run;
mod serve;

pub use draw::Draw;
pub use jury::Jury;
pub use paint::Paint;
pub use ruling::{Rejection, Ruling, Solver};
