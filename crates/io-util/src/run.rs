//! The `main` of a solver that is a function from a [`Scanner`] to an [`Output`].

use crate::error::Cause;
use crate::failure::{fail, report, BAD_INPUT};
use crate::{declare_style, files, Output, Result, Scanner};
use std::io;

/// Runs `solve` on standard input, or on the FILE argument, and handles `--help`.
///
/// An error is one line on standard error, after whatever was answered before it. The exit code is
/// 2 for bad input or usage, and 1 for an I/O error; a closed output pipe ends the run quietly.
/// Input may be left over, unless `solve` calls [`Scanner::expect_end`].
///
/// The build for a judge, and so the bundle, ignores its arguments.
///
/// # Panics
/// If the program also uses [`input!`](crate::input) or another of the macros.
///
/// ```no_run
/// use io_util::{Output, Result, Scanner};
///
/// fn main() {
///     io_util::run(solve)
/// }
///
/// fn solve(input: &mut Scanner, output: &mut Output) -> Result<()> {
///     let (a, b): (i64, i64) = input.read()?;
///     output.line(a + b)
/// }
/// ```
pub fn run(solve: impl FnOnce(&mut Scanner, &mut Output) -> Result<()>) {
    // Neither stream stays locked, or a thread that used it would wait for ever.
    let source = io::stdin();
    #[cfg(not(xtask_judged))]
    let source = crate::arguments::file_or(source);
    finish(solve, Scanner::new(source), Output::new(io::stdout()));
}

/// [`run()`], for a judge that names the files to read and write. `"-"` is the standard stream.
///
/// ```no_run
/// io_util::run_files("milk.in", "milk.out", |input, output| output.line(input.count()?))
/// ```
pub fn run_files(
    from: &str,
    to: &str,
    solve: impl FnOnce(&mut Scanner, &mut Output) -> Result<()>,
) {
    finish(solve, Scanner::new(files::source(from)), Output::new(files::sink(to)));
}

/// Calls the solver and flushes its output. If either fails, it ends the process.
fn finish(
    solve: impl FnOnce(&mut Scanner, &mut Output) -> Result<()>,
    mut input: Scanner,
    mut output: Output,
) {
    declare_style(false);
    // The flush happens even if the solver failed, so that the earlier answers precede the message.
    let Err(error) = solve(&mut input, &mut output).and(output.flush()) else { return };
    if let Cause::Text(_) = *error.0 {
        fail(BAD_INPUT, format_args!("{}", input.error(error)));
    }
    report(error, "")
}

/// Runs `solve` on `input` and returns what it wrote, for tests.
///
/// ```
/// let doubled = io_util::run_in_memory(|input, output| output.line(2 * input.count()?), "21")?;
/// assert_eq!(doubled, "42\n");
/// # Ok::<(), io_util::Error>(())
/// ```
pub fn run_in_memory(
    solve: impl FnOnce(&mut Scanner, &mut Output) -> Result<()>,
    input: impl AsRef<[u8]>,
) -> Result<String> {
    let mut written = Vec::new();
    solve(&mut Scanner::new(input.as_ref()), &mut Output::new(&mut written))?;
    Ok(String::from_utf8_lossy(&written).into())
}
