//! When the macros' output is sent, and where their streams lead.

use crate::files;
use crate::shared::{flush, or_exit, with_input, with_output};
use std::sync::mpsc;
use std::{io, panic};

/// Runs `solve` with [`out!`](crate::out) buffered, which is many times as fast for many lines.
///
/// The buffer is sent when `solve` returns or panics, on bad input, and before a read that could
/// wait. So an interactive solver needs no flush. Two things do not know of the buffer:
///
/// - `println!` overtakes it. Use `out!`, with `format!` if need be.
/// - `std::process::exit` loses it. Use our [`exit`].
///
/// Like [`run`](crate::run()), it takes a FILE argument and `--help`, except in the build for a judge.
///
/// ```
/// use io_util::prelude::*;
///
/// # io_util::check_example("2\n1 2\n3 4", "3\n7\n", || {
/// buffered(|| {
///     for _ in 0..read!(usize) {
///         input! { a: i64, b: i64 }
///         out!(a + b);
///     }
/// })
/// # });
/// ```
pub fn buffered<T>(solve: impl FnOnce() -> T) -> T {
    #[cfg(not(xtask_judged))]
    with_input(|| crate::arguments::file_or(io::stdin()), |_| {});
    with_output(io::stdout, |_, depth| *depth += 1);
    let ending = panic::catch_unwind(panic::AssertUnwindSafe(solve));
    with_output(io::stdout, |_, depth| *depth -= 1);
    let flushed = flush();
    let value = ending.unwrap_or_else(|panic| panic::resume_unwind(panic));
    or_exit(flushed, "");
    value
}

/// [`buffered`], for a judge that names the files to read and write. `"-"` is the standard stream.
///
/// # Panics
/// If a macro has been used before it.
///
/// ```no_run
/// use io_util::prelude::*;
///
/// buffered_files("milk.in", "milk.out", || out!(read!(usize)))
/// ```
pub fn buffered_files<T>(from: &str, to: &str, solve: impl FnOnce() -> T) -> T {
    redirect(|| files::source(from), || files::sink(to));
    buffered(solve)
}

/// Sends what [`out!`](crate::out) has written, and ends the process with this exit code.
///
/// ```
/// use io_util::prelude::*;
///
/// buffered(|| {
///     out!(-1);
///     exit(0)
/// })
/// ```
pub fn exit(code: i32) -> ! {
    or_exit(flush(), "");
    std::process::exit(code)
}

/// Skips blanks, and says whether the macros' input ends there.
///
/// ```
/// use io_util::prelude::*;
///
/// # io_util::check_example("1 2\n3\n\n", "2\n4\n6\n", || {
/// while !at_end() {
///     out!(2 * read!(i64));
/// }
/// # });
/// ```
pub fn at_end() -> bool {
    or_exit(with_input(io::stdin, |input| input.at_end()), "")
}

/// Gives the macros other streams than the standard ones.
fn redirect<R: io::Read + Send + 'static, W: io::Write + Send + 'static>(
    open_source: impl FnOnce() -> R,
    open_sink: impl FnOnce() -> W,
) {
    let mut source = Some(open_source);
    let mut sink = Some(open_sink);
    with_input(|| source.take().unwrap()(), |_| {});
    with_output(|| sink.take().unwrap()(), |_, _| {});
    assert!(source.is_none() && sink.is_none(), "`buffered_files` must come before any macro");
}

/// Runs an example of these docs on `input`, and checks what it prints. A process can do that once.
pub fn check_example(input: &'static str, expected: &str, example: impl FnOnce()) {
    struct Capture(mpsc::Sender<Vec<u8>>);

    impl io::Write for Capture {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            _ = self.0.send(bytes.to_vec());
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    let (sender, receiver) = mpsc::channel();
    redirect(|| input.as_bytes(), || Capture(sender));
    example();
    let printed: Vec<u8> = receiver.try_iter().flatten().collect();
    assert_eq!(String::from_utf8_lossy(&printed), expected);
}
