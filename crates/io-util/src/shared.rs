//! The one `Scanner` and the one `Output` of the macros, each behind a lock.
//!
//! A `Mutex` would not do. It needs a `Send` value, it hangs if its holder locks it again, and it
//! takes two atomic writes, each of which costs as much as reading a short number.

// Safety: a `Lock` is shared between threads, which is sound for these two reasons.
//
// 1. The value is reached only in `Lock::with`, by the thread that has changed `holder` from `FREE`.
//    It puts `FREE` back only when `work` has ended, and `work` cannot keep the reference.
// 2. A `Scanner` or an `Output` fails to be `Send` only for its boxed stream. This module alone sets
//    `is_shared`, and only over a stream that is `Send`. A user's `Readable` or `Printable` could
//    swap in another value, so the flag is checked before each use. A static is never dropped.
#![allow(unsafe_code)]

use crate::{declare_style, failure, Output, Result, Scanner};
use std::cell::UnsafeCell;
use std::io::{self, Read, Write};
use std::sync::atomic::{AtomicUsize, Ordering::*};

/// Lends the scanner to `work`. Only the first call opens its source.
pub fn with_input<S: Read + Send + 'static, T>(
    open: impl FnOnce() -> S,
    work: impl FnOnce(&mut Scanner) -> T,
) -> T {
    static INPUT: Lock<Scanner> = Lock::new();
    let new = || Scanner { is_shared: true, ..Scanner::new(FlushFirst(open())) };
    INPUT.with(new, |input| {
        assert!(input.is_shared);
        work(input)
    })
}

/// Lends `work` the output, and the number of calls of `buffered` that are running in any thread.
/// Only the first call opens the sink.
pub fn with_output<S: Write + Send + 'static, T>(
    open: impl FnOnce() -> S,
    work: impl FnOnce(&mut Output, &mut usize) -> T,
) -> T {
    static OUTPUT: Lock<(Output, usize)> = Lock::new();
    let new = || {
        let mut output = Output::new(open());
        output.is_shared = true;
        (output, 0)
    };
    OUTPUT.with(new, |(output, depth)| {
        assert!(output.is_shared);
        work(output, depth)
    })
}

/// Sends what `out!` has written.
pub fn flush() -> Result<()> {
    with_output(io::stdout, |output, _| output.flush())
}

/// The value, or else the end of the process. The earlier answers precede the error's message.
///
/// `name` is that of the variable that was being read, if any.
pub fn or_exit<T>(result: Result<T>, name: &str) -> T {
    result.unwrap_or_else(|error| {
        _ = flush();
        failure::report(error, name)
    })
}

/// A source that flushes the output before each read, since an interactor may be waiting for it.
///
/// The scanner reads only when it has run out, so with a file this happens once in 64 KiB.
struct FlushFirst<S>(S);

impl<S: Read> Read for FlushFirst<S> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        or_exit(flush(), "");
        self.0.read(buffer)
    }
}

/// The `holder` of a lock that no thread holds.
const FREE: usize = 0;

struct Lock<T> {
    holder: AtomicUsize,
    value: UnsafeCell<Option<T>>,
}

unsafe impl<T> Sync for Lock<T> {}

impl<T> Lock<T> {
    const fn new() -> Self {
        Self { holder: AtomicUsize::new(FREE), value: UnsafeCell::new(None) }
    }

    #[inline(always)]
    fn with<R>(&self, new: impl FnOnce() -> T, work: impl FnOnce(&mut T) -> R) -> R {
        // The address of a thread-local names the thread, and is quicker to get than its `ThreadId`.
        thread_local!(static MARK: u8 = const { 0 });
        let this = MARK.with(|mark| mark as *const u8 as usize);
        while let Err(holder) = self.holder.compare_exchange(FREE, this, Acquire, Relaxed) {
            assert!(holder != this, "a type cannot use io-util's macros to read or print itself");
            std::thread::yield_now();
        }
        let _held = Held(&self.holder);
        let value = unsafe { &mut *self.value.get() };
        work(value.get_or_insert_with(|| {
            declare_style(true);
            new()
        }))
    }
}

/// A lock's `holder`, which is set free again when this is dropped, even by a panic.
struct Held<'a>(&'a AtomicUsize);

impl Drop for Held<'_> {
    #[inline]
    fn drop(&mut self) {
        self.0.store(FREE, Release);
    }
}
