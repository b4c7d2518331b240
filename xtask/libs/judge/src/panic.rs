//! Reads what a Rust program has said on stderr about its own end.

use crate::{Panic, Place};
use camino::Utf8Path;
use std::io;

/// How much of the end of stderr is searched, which is enough for a message and its backtrace.
const SEARCHED_BYTES: u64 = 64 << 10;

/// A place whose path holds one of these is not in the user's own code.
const LIBRARY_PATHS: [&str; 6] =
    ["/rustc/", "rustlib", "library/core", "library/alloc", "library/std", "io-util"];

/// The line with which io-util starts the backtrace of a read that has failed.
const FAILED_READ_HEADING: &str = "the read that failed:";

/// The end of a program's stderr, as text.
pub(crate) fn read_last_words(stderr: &Utf8Path) -> io::Result<String> {
    let bytes = files::read_end(stderr, SEARCHED_BYTES)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Whether Rust's runtime has said that a thread ran out of stack.
pub(crate) fn tells_of_stack_overflow(stderr: &str) -> bool {
    stderr.contains("has overflowed its stack")
}

/// The first panic that Rust's runtime has reported, at its innermost place in the user's own code.
///
/// ```text
/// thread 'main' panicked at /rustc/.../core/src/iter/traits/accum.rs:149:1:
/// attempt to add with overflow
/// stack backtrace:
///    3: two_sum::solve
///              at ./crates/two-sum/src/main.rs:12:5
/// ```
///
/// That gives `main.rs`, line 12. If the place is in one of the user's libraries, the first frame in
/// `solver_folder` is given too.
pub fn find_panic(stderr: &str, solver_folder: Option<&str>) -> Option<Panic> {
    // A solver that runs in a thread panics there first, and then again where that thread is joined.
    let report = stderr.split(" panicked at ").nth(1)?;
    let mut lines = report.lines();
    let innermost = lines.next()?;
    let message = lines.next()?;

    let mut locations = vec![innermost];
    locations.extend(frames(report));
    let is_own = |location: &&str| !LIBRARY_PATHS.iter().any(|path| location.contains(path));
    let location = locations.iter().copied().find(is_own).unwrap_or(innermost);

    let mut called_from = None;
    if let Some(folder) = solver_folder
        && !is_in(location, folder)
    {
        called_from = locations.into_iter().find(|other| is_in(other, folder));
    }
    Some(Panic {
        place: parse_place(location)?,
        called_from: called_from.and_then(parse_place),
        message: message.to_owned(),
        is_overflow: message.contains("with overflow"),
    })
}

/// The place in `solver_folder` from which io-util was asked for something that it could not read.
pub(crate) fn find_failed_read(stderr: &str, solver_folder: &str) -> Option<Place> {
    let (_, backtrace) = stderr.rsplit_once(FAILED_READ_HEADING)?;
    parse_place(frames(backtrace).find(|location| is_in(location, solver_folder))?)
}

/// The location of each frame of a backtrace, such as `./src/main.rs:12:5`, the innermost first.
fn frames(backtrace: &str) -> impl Iterator<Item = &str> {
    backtrace.lines().filter_map(|line| line.trim_start().strip_prefix("at "))
}

fn is_in(location: &str, folder: &str) -> bool {
    format!("/{location}").replace('\\', "/").contains(&format!("/{folder}/"))
}

fn parse_place(location: &str) -> Option<Place> {
    let (path_stem, position) = location.split_once(".rs:")?;
    Some(Place {
        file: format!("{}.rs", Utf8Path::new(path_stem).file_name()?),
        line: position.split(':').next()?.parse().ok()?,
    })
}

#[cfg(test)]
mod tests {
    use super::{Place, find_panic};

    const SOLVER: Option<&str> = Some("crates/two-sum");

    fn place(file: &str, line: u32) -> Place {
        Place { file: file.into(), line }
    }

    #[test]
    fn a_panic_in_std_is_placed_at_the_solvers_own_line() {
        let stderr = "debug print\n\
            thread 'main' panicked at /rustc/abc/library/core/src/iter/traits/accum.rs:149:1:\n\
            attempt to add with overflow\n\
            stack backtrace:\n\
            3: two_sum::solve\n    at ./crates/two-sum/src/main.rs:12:5\n\
            4: io_util::run\n    at ./crates/io-util/src/run.rs:40:9\n";
        let panic = find_panic(stderr, SOLVER).unwrap();
        assert_eq!((panic.place, panic.called_from), (place("main.rs", 12), None));
        assert!(panic.is_overflow && panic.message == "attempt to add with overflow");
        assert_eq!(find_panic("debug print\n", SOLVER), None);
    }

    #[test]
    fn a_panic_in_a_library_of_the_users_names_the_solvers_call_too() {
        let stderr = "thread 'main' panicked at crates/two-sum-lib/src/dsu.rs:8:9:\nno such set\n\
            2: find\n    at /work/crates/two-sum-lib/src/dsu.rs:8:9\n\
            3: solve\n    at C:\\work\\crates\\two-sum/src/main.rs:12:5\n";
        let panic = find_panic(stderr, SOLVER).unwrap();
        assert_eq!(panic.place, place("dsu.rs", 8));
        assert_eq!(panic.called_from, Some(place("main.rs", 12)));
    }
}
